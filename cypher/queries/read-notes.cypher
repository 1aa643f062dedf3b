MATCH (e:Episode)
WHERE e.scope = $scope AND e.noteId IS NOT NULL AND e.part = 0 AND e.retractedAt IS NULL
  AND e.state = 'read' AND NOT e.method IN $notRead
  AND ($except IS NULL OR e.method <> $except OR e.bearingSlots IS NULL)
RETURN e.noteId AS noteId
ORDER BY e.eventTime, e.recordedAt
