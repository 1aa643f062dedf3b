MATCH (e:Episode {scope: $scope, noteId: $noteId})
WHERE e.retractedAt IS NULL
SET e.state = $state, e.method = $method, e.error = $error,
  e.queuedAt = CASE WHEN $state <> 'read' AND e.part = 0 THEN datetime.realtime() END
SET e += coalesce($parts[e.part], {})
REMOVE e.leaseOwner, e.leaseUntil
