CALL () {
  MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $keys RETURN n
  UNION
  MATCH (n:Value) WHERE n.scope = $scope AND n.key IN $valueKeys RETURN n
}
CALL (n) {
  MATCH (n)-[r:{{outgoing}}]->(other) WHERE r.predicate IN $outgoing RETURN r, other
  UNION ALL
  MATCH (n)<-[r:{{incoming}}]-(other) WHERE r.predicate IN $incoming RETURN r, other
}
WITH r, other WHERE $otherKeys IS NULL OR other.key IN $otherKeys
WITH DISTINCT r
{{> select-beliefs}}
