MATCH (e:Episode)
WHERE e.queuedAt IS NOT NULL AND ($scope IS NULL OR e.scope = $scope)
  AND (e.state = 'pending' OR e.queuedAt < $failedBefore)
WITH e, coalesce(e.leaseUntil >= datetime.realtime(), false) AS leased
RETURN e.scope AS scope, e.noteId AS noteId, leased
ORDER BY leased, e.queuedAt, e.recordedAt
LIMIT toInteger($limit)
