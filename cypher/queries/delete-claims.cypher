MATCH (c:Claim) WHERE c.scope = $scope AND c.id IN $ids
DETACH DELETE c
