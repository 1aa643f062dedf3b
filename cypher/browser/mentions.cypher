// Notes about one entity
// Takes $scope and $name.
MATCH (episode:Episode)-[mention:MENTIONS]->(entity:Entity {scope: $scope, name: $name})
WHERE episode.text IS NOT NULL AND episode.retractedAt IS NULL
RETURN episode, mention, entity
ORDER BY episode.eventTime DESC
LIMIT 50
