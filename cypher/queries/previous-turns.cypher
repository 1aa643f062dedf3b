MATCH (e:Episode) USING INDEX e:Episode(scope, conversation, eventTime)
WHERE e.scope = $scope AND e.conversation = $conversation AND e.eventTime <= $eventTime
  AND (e.eventTime < $eventTime OR e.recordedAt < $recordedAt)
  AND e.noteId <> $noteId AND e.retractedAt IS NULL AND e.text IS NOT NULL
RETURN e.text AS text, e.speaker AS speaker
ORDER BY e.eventTime DESC, e.recordedAt DESC, e.part DESC
LIMIT toInteger($limit)
