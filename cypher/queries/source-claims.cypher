MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, id)
WHERE c.scope = $scope AND c.noteId IN $noteIds AND c.id IN $ids
RETURN properties(c) AS claim
