CALL () {
  MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $filter.keys RETURN n
  UNION
  MATCH (n:Value) WHERE n.scope = $scope AND n.key IN $filter.keys RETURN n
}
MATCH (n)-[r:{{types}}]-() WHERE r.kind = 'fact' AND {{> believed}}
WITH DISTINCT r
WITH r, CASE
  WHEN any(stem IN $filter.stems WHERE r.topic CONTAINS stem) THEN 2
  WHEN r.predicate IN $filter.predicates THEN 1
  ELSE 0
END AS fit
ORDER BY fit DESC, r.until DESC, r.validFrom DESC, r.id
WITH fit > 0 AS isWanted, collect(r) AS facts
UNWIND facts[..toInteger(CASE WHEN isWanted THEN $filter.wanted ELSE $filter.others END)] AS r
WITH r ORDER BY r.validFrom, r.id
RETURN {{> belief}} AS belief
