MATCH (c:Claim)
WHERE c.scope = $scope AND c.noteId IN $noteIds
RETURN properties(c) AS claim
