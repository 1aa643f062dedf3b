MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, id)
WHERE c.scope = $scope AND c.id IN $ids
SET c.pinned = CASE WHEN $isPinned THEN true END
