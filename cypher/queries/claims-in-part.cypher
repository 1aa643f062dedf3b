MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
WHERE c.scope = $scope AND c.subjectKey IN $keys AND c.family IN $families AND c.horizon IS NOT NULL
WITH c WHERE c.topic IS NULL OR c.topic IN $topics
RETURN properties(c) AS claim
