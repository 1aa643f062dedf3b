MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, noteId)
WHERE c.scope = $scope AND c.noteId IN $noteIds
RETURN properties(c) AS claim
