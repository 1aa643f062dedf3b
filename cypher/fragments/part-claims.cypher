MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
WHERE c.scope = $scope AND c.subjectKey IN $part.keys AND c.family IN $part.families AND c.horizon IS NOT NULL
WITH c WHERE $part.by IS NULL OR c[$part.by] IS NULL OR c[$part.by] IN $part.only
