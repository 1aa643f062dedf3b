// Hands a leased note back. After a failure it is due again when its wait is over, or never if it has no wait left.
MATCH (head:Episode {scope: $scope, noteId: $noteId, part: 0}) USING INDEX SEEK head:Episode(scope, noteId)
WHERE head.retractedAt IS NULL AND head.leaseOwner = $owner
REMOVE head.leaseOwner, head.leaseUntil
WITH head, coalesce(head.attempts, 0) AS failures, datetime.realtime() AS now WHERE $error IS NOT NULL
SET head.attempts = failures + 1, head.triedAt = now,
  head.queuedAt = CASE WHEN failures < size($waits) THEN now + duration({seconds: $waits[failures]}) ELSE $never END
WITH head
MATCH (e:Episode {scope: $scope, noteId: $noteId}) USING INDEX SEEK e:Episode(scope, noteId)
WHERE e.retractedAt IS NULL
SET e.state = 'failed', e.error = $error
