MATCH (c:Claim) USING INDEX c:Claim(scope, noteId)
WHERE c.scope = $scope AND c.noteId IN $noteIds
RETURN properties(c) AS claim
