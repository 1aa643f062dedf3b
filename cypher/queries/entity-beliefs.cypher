// What is not over comes first, and an entity's own facts before those that only point at it.
MATCH (n:Entity {scope: $scope, key: $key})-[r:{{types}}]-()
WHERE {{> believed}}
WITH DISTINCT r, startNode(r) = n OR r.predicate IN $symmetric AS isOwn
ORDER BY isOwn DESC, r.until > $now DESC, r.validFrom DESC, r.id
LIMIT toInteger($limit)
RETURN {{> belief}} AS belief
