MATCH (c:Claim {scope: $scope, noteId: $noteId}) USING INDEX SEEK c:Claim(scope, noteId)
WHERE c.id IN $ids AND c.retractedAt IS NULL
SET c.retractedAt = $recordedAt
