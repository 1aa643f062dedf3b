MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
WHERE c.scope = $scope AND c.subjectKey IS NOT NULL AND c.family IN $families AND c.horizon IS NOT NULL
WITH c.subjectKey AS key, c.family AS family, count(*) AS claims WHERE claims > $most
RETURN key, family
