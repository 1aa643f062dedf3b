MATCH (c:Claim)
WHERE c.scope = $scope AND c.objectKey IN $keys AND c.family IN $families
RETURN properties(c) AS claim
