MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, noteId)
WHERE c.scope = $scope AND c.noteId IN $noteIds
RETURN properties(c) AS claim, [(c)-[:STATED_IN]->(e) WHERE e.id <> c.episodeId | e.id] AS restatedIn
ORDER BY c.recordedAt, c.id
