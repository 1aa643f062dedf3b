MATCH (c:Claim) WHERE c.scope = $scope AND c.id IN $ids
REMOVE c.sentence
