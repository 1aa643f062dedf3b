MATCH (e:Episode) WHERE e.scope = $scope AND e.noteId IS NOT NULL
WITH e, [e.text, e.noteId, e.speaker, e.origin, e.conversation, e.error] AS texts
WHERE e.noteId IN $noteIds OR {{> has-word}}
RETURN {{> episode}} AS episode, [(e)-[:MENTIONS]->(n) WHERE n.key IN $keys | n.key] AS mentions
