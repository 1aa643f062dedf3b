// One step from each of some entities. Each predicate in each direction has a limit of its own, so that many facts of
// one kind cannot hide the others. A hub's own facts are left to search-hub-step.
MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $given.keys
CALL (n) {
  WITH n WHERE NOT n.key IN $given.hubs
  MATCH (n)-[r:{{types}}]->(other)
  {{> best-steps}}
  UNION ALL
  MATCH (n)<-[r:{{types}}]-(other)
  {{> best-steps}}
}
WITH DISTINCT r
RETURN {{> belief}} AS belief
