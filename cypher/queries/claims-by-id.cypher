MATCH (c:Claim)
WHERE c.scope = $scope AND c.id IN $ids
RETURN properties(c) AS claim
