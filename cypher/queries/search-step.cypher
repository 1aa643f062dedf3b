// One step from each of some entities. Of a hub's facts, those that fit the question and its time come first.
// Each direction has its own limit, so that the many facts that point at a hub cannot hide its own.
MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $keys
CALL (n) {
  MATCH (n)-[r:{{types}}]->(other)
  {{> best-steps}}
  UNION ALL
  MATCH (n)<-[r:{{types}}]-(other)
  {{> best-steps}}
}
WITH DISTINCT r
RETURN {{> belief}} AS belief
