MATCH (c:Claim) USING INDEX c:Claim(scope, id)
WHERE c.scope = $scope AND c.id IN $ids
SET c.pinned = CASE WHEN $isPinned THEN true END
