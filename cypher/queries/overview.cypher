// The index gives the names in order, so the walk stops once the page is full.
MATCH (n:Entity) USING INDEX SEEK n:Entity(scope, nameKey)
WHERE n.scope = $scope AND n.nameKey >= $after.nameKey
WITH n ORDER BY n.scope, n.nameKey, n.key
CALL (n) {
  WITH n WHERE n.nameKey > $after.nameKey OR n.key > $after.key
  CALL (n) {
    MATCH (n)-[r:{{types}}]->() RETURN r
    UNION ALL
    MATCH (n)<-[r:{{symmetric}}]-() WHERE r.predicate IN $symmetric RETURN r
  }
  WITH r WHERE r.kind = 'fact' AND r.validFrom <= $asOf AND r.until > $asOf AND {{> believed}}
  WITH r LIMIT toInteger($factsEach)
  RETURN collect({{> belief}}) AS beliefs
}
WITH n, beliefs WHERE size(beliefs) > 0
RETURN n {.key, .name, .nameKey, labels: labels(n)} AS entity, beliefs
LIMIT toInteger($limit)
