CALL () {
  MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $filter.keys RETURN n
  UNION
  MATCH (n:Value) WHERE n.scope = $scope AND n.key IN $filter.valueKeys RETURN n
}
CALL (n) {
  MATCH (n)-[r:{{outgoing}}]->(other) WHERE r.predicate IN $filter.outgoing RETURN r, other
  UNION ALL
  MATCH (n)<-[r:{{incoming}}]-(other) WHERE r.predicate IN $filter.incoming RETURN r, other
}
WITH r, other WHERE $filter.otherKeys IS NULL OR other.key IN $filter.otherKeys
WITH DISTINCT r
{{> select-beliefs}}
