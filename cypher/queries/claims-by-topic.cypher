MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, topic, method)
WHERE c.scope = $scope AND c.topic IN $topics AND c.method IS NOT NULL
RETURN properties(c) AS claim
