MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, id)
WHERE c.scope = $scope AND c.id IN $ids AND c.retractedAt IS NULL
SET c.retractedAt = $recordedAt, c.struck = true
