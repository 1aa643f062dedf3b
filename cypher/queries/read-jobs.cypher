UNWIND $keys AS key
WITH key WHERE EXISTS {
  MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
  WHERE c.scope = $scope AND c.subjectKey = key AND c.family = 'works_at' AND c.horizon IS NOT NULL AND c.method <> $supplied
}
RETURN key
