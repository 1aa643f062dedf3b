MATCH (e:Episode {awaitsEmbedding: true})
RETURN e.id AS id, e.text AS text
LIMIT toInteger($limit)
