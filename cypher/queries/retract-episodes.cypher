MATCH (e:Episode {scope: $scope, noteId: $noteId})
WHERE e.retractedAt IS NULL
SET e.retractedAt = $recordedAt
REMOVE e.queuedAt, e.leaseOwner, e.leaseUntil
