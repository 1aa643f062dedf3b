MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $keys
MATCH (n)-[r:!MENTIONS]-() WHERE r.kind = 'fact' AND (r.recordedAt = $now OR r.recordedUntil = $now)
WITH DISTINCT r ORDER BY r.validFrom, r.id
RETURN {{> belief}} AS belief, r.recordedUntil IS NULL AS isAdded
