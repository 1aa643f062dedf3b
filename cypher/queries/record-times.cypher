CALL () {
  MATCH (entry:Claim) WHERE entry.scope = $scope AND entry.noteId IS NOT NULL RETURN entry
  UNION ALL
  MATCH (entry:Alias {scope: $scope}) RETURN entry
}
UNWIND [entry.recordedAt, entry.retractedAt] AS time
WITH DISTINCT time WHERE time IS NOT NULL
RETURN time
ORDER BY time DESC
LIMIT toInteger($limit)
