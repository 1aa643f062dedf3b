MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, topic, method)
  WHERE c.scope = $scope AND c.topic = topic AND c.retractedAt IS NULL AND c.follows IS NULL
