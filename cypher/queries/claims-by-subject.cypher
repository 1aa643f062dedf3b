MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
WHERE c.scope = $scope AND c.subjectKey IN $keys AND c.family IN $families AND c.horizon IS NOT NULL
WITH c WHERE NOT c.id IN $except
RETURN properties(c) AS claim
