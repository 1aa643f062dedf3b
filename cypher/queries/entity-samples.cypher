// Each entity with a few facts that tell it from its namesakes.
UNWIND $keys AS key
MATCH (n:Entity {scope: $scope, key: key})
CALL (n) {
  MATCH (n)-[r:{{types}}]-()
  WITH r LIMIT toInteger($limit)
  RETURN collect({{> belief}}) AS beliefs
}
RETURN n {.key, .name, .nameKey, labels: labels(n)} AS entity, beliefs
