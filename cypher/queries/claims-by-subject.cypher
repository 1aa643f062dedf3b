MATCH (c:Claim)
WHERE c.scope = $scope AND c.subjectKey IN $keys AND c.family IN $families AND c.horizon IS NOT NULL
RETURN properties(c) AS claim
