MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, id)
WHERE c.scope = $scope AND c.id IN $ids
REMOVE c.sentence
