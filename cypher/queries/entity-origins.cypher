// For each entity, how the claims first wrote its name, and the predicates that give it its labels.
UNWIND $keys AS key
OPTIONAL MATCH (n:Entity {scope: $scope, key: key})
CALL (key, n) {
  CALL (key) {
    MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
    WHERE c.scope = $scope AND c.subjectKey = key AND c.family IS NOT NULL AND c.horizon IS NOT NULL
    RETURN c, c.subject AS name, 'subject' AS end
    UNION ALL
    MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, objectKey, family)
    WHERE c.scope = $scope AND c.objectKey = key AND c.family IS NOT NULL AND c.objectKind = 'entity'
    RETURN c, c.object AS name, 'object' AS end
  }
  WITH c, name, end ORDER BY c.recordedAt, name <> n.name
  RETURN head(collect({name: name, recordedAt: c.recordedAt})) AS first,
    collect(DISTINCT {predicate: c.predicate, end: end}) AS roles
}
RETURN key, first, roles
