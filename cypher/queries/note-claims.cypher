MATCH (c:Claim)
WHERE c.scope = $scope AND c.noteId IN $noteIds AND c.retractedAt IS NULL
RETURN properties(c) AS claim
