UNWIND $episodes AS row
MATCH (e:Episode {id: row.id})
SET e += row.kept
REMOVE e.text, e.error, e.embedding, e.awaitsEmbedding, e.scopeToken,
  e.entityNames, e.entityKeys, e.bearingSentences, e.bearingSlots, e.hasBearings, e.metadata, e.tags
WITH e, COLLECT { MATCH (c:Claim)-[:STATED_IN]->(e) UNWIND [c.subjectKey, c.objectKey] AS key RETURN DISTINCT key } AS keys
CALL (e, keys) {
  MATCH (e)-[m:MENTIONS]->(n) WHERE NOT coalesce(n.key IN keys, false)
  DELETE m
}
// Reading the note again would now lose the claims that are left.
MATCH (part:Episode {scope: $scope, noteId: e.noteId, recordedAt: e.recordedAt, state: 'read'})
SET part.method = $method
