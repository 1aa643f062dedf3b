MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $keys
MATCH (n)<-[:MENTIONS]-(e) WHERE e.retractedAt IS NULL AND e.text IS NOT NULL
WITH DISTINCT e ORDER BY e.eventTime DESC, e.id LIMIT toInteger($limit)
RETURN {{> episode}} AS episode
