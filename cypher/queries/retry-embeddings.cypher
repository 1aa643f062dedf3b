MATCH (e:Episode {awaitsEmbedding: false})
WHERE $scope IS NULL OR e.scope = $scope
SET e.awaitsEmbedding = true
