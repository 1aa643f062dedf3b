MATCH (:Entity {scope: $scope, key: $key})-[r:!MENTIONS]-()
UNWIND [r.recordedAt, r.recordedUntil] AS time
WITH DISTINCT time WHERE time IS NOT NULL
RETURN time
ORDER BY time DESC
LIMIT toInteger($limit)
