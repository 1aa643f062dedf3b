CALL () {
  MATCH (e:Episode) WHERE e.scope = $scope AND e.noteId IS NOT NULL AND e.retractedAt IS NULL
  RETURN count(e) AS episodes,
    count(CASE WHEN e.awaitsEmbedding THEN 1 END) AS awaitingEmbedding,
    {notes: count(CASE WHEN e.queuedAt = $never THEN 1 END), embeddings: count(CASE WHEN NOT e.awaitsEmbedding THEN 1 END)}
      AS givenUp,
    count(CASE WHEN e.part = 0 AND e.state = 'read' THEN 1 END) AS read,
    count(CASE WHEN e.part = 0 AND e.state = 'pending' THEN 1 END) AS pending,
    collect(CASE WHEN e.part = 0 AND e.state = 'failed' THEN e {
      .noteId, .text, .error, attempts: coalesce(e.attempts, 1), dueAt: CASE WHEN e.queuedAt < $never THEN e.queuedAt END
    } END) AS failed
}
RETURN episodes, awaitingEmbedding, givenUp, read, pending, size(failed) AS failed, failed[..toInteger($limit)] AS failures,
  COUNT { MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL } AS entities,
  COUNT { MATCH (c:Claim) WHERE c.scope = $scope AND c.noteId IS NOT NULL AND c.retractedAt IS NULL } AS claims
