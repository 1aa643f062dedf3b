MATCH (e:Episode {scope: $scope, awaitsEmbedding: true}) USING INDEX e:Episode(scope, awaitsEmbedding)
RETURN e.id AS id, e.text AS text
LIMIT toInteger($limit)
