MATCH (e:Episode) WHERE e.scope = $scope AND e.noteId IS NOT NULL
WITH e, [e.text, e.noteId, e.speaker, e.origin, e.conversation, e.error, e.metadata]
  + coalesce(e.entityNames, []) + coalesce(e.replacesNotes, []) AS texts
WHERE e.noteId IN $noteIds OR {{> has-word}}
// All of a long note's parts, since a name may run over the end of one.
WITH DISTINCT e.noteId AS noteId
MATCH (e:Episode {scope: $scope, noteId: noteId}) USING INDEX SEEK e:Episode(scope, noteId)
RETURN {{> episode}} AS episode, [(e)-[:MENTIONS]->(n) WHERE n.key IN $keys | n.key] AS mentions
