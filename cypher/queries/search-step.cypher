// One step out from each of some entities. Of a hub's facts, those that fit the question and its time come first.
MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $keys
CALL (n) {
  MATCH (n)-[r:{{types}}]-(other)
  WHERE r.until > $after AND r.kind = 'fact' AND {{> believed}}
  WITH r, toInteger(r.predicate IN $predicates) + toInteger(other.key IN $keys)
    + size([stem IN $stems WHERE other.key CONTAINS stem OR r.topic CONTAINS stem]) AS fit
  RETURN r ORDER BY fit DESC, r.validFrom < $to AND r.until > $from DESC, startNode(r) = n DESC, r.validFrom DESC
  LIMIT toInteger($limit)
}
WITH DISTINCT r
RETURN {{> belief}} AS belief
