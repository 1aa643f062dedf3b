MATCH (e:Episode {scope: $scope, awaitsEmbedding: true}) USING INDEX SEEK e:Episode(scope, awaitsEmbedding)
RETURN e.id AS id, e.text AS text
LIMIT toInteger($limit)
