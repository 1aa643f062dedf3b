MATCH (head:Episode) USING INDEX SEEK head:Episode(scope, eventTime)
WHERE head.scope = $scope AND head.eventTime >= $given.from AND head.eventTime <= $given.until
  AND head.part = 0 AND head.retractedAt IS NULL AND head.text IS NOT NULL
  AND (head.eventTime < $given.until OR $given.beforeId IS NULL OR head.id < $given.beforeId)
  AND ($given.conversation IS NULL OR head.conversation = $given.conversation)
  AND all(choice IN $given.tags WHERE any(tag IN choice WHERE tag IN head.tags))
WITH head ORDER BY head.scope DESC, head.eventTime DESC, head.id DESC LIMIT toInteger($limit)
RETURN head.noteId AS noteId
