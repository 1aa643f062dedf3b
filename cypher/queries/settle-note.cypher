// Marks a version of a note as read, unless it is gone or something was erased meanwhile. Gives the note's log if it did.
CALL (locked) {
  MATCH (e:Episode {scope: $scope, noteId: $noteId}) USING INDEX SEEK e:Episode(scope, noteId)
  WHERE e.retractedAt IS NULL AND e.recordedAt = $recordedAt AND coalesce(locked.erasures, 0) = $erasures
  SET e.state = 'read', e.method = $method, e += $parts[e.part]
  REMOVE e.error, e.queuedAt, e.attempts, e.triedAt, e.leaseOwner, e.leaseUntil
  RETURN count(e) AS parts
}
RETURN CASE WHEN parts > 0 THEN COLLECT {
  MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, noteId) WHERE c.scope = $scope AND c.noteId = $noteId
  RETURN properties(c)
} END AS first
