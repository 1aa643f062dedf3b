MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, simpleRank, branch, beginsAt)
    WHERE c.scope = $scope AND c.subjectKey = key AND c.family = $given.family AND c.simpleRank = rank
      AND c.retractedAt IS NULL
