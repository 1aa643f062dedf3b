MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, objectKey, family)
WHERE c.scope = $scope AND c.objectKey IN $keys AND c.family IN $families
RETURN properties(c) AS claim
