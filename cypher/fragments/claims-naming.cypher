CALL (n) {
  MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
  WHERE c.scope = $scope AND c.subjectKey = n.key AND c.family IS NOT NULL AND c.horizon IS NOT NULL
  RETURN c, 'subject' AS end, c.subjectReadAs AS readAs
  UNION ALL
  MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, objectKey, family)
  WHERE c.scope = $scope AND c.objectKey = n.key AND c.family IS NOT NULL AND c.objectKind = 'entity'
  RETURN c, 'object' AS end, c.objectReadAs AS readAs
}
WITH c, end, readAs WHERE c.retractedAt IS NULL AND c.follows IS NULL
