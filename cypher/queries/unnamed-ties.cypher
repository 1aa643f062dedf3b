// The first claim of each tie to a relative with no name.
MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, unnamedRelative)
WHERE c.scope = $scope AND c.unnamedRelative IS NOT NULL AND c.retractedAt IS NULL
WITH c ORDER BY c.eventTime, c.id
WITH c.subjectKey AS subject, c.objectKey AS object, collect(c)[0] AS first
RETURN properties(first) AS claim
