MATCH (e:Episode {awaitsEmbedding: true})
WHERE $scope IS NULL OR e.scope = $scope
RETURN e.id AS id, e.text AS text
LIMIT toInteger($limit)
