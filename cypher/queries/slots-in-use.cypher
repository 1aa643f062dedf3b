// For each subject, its latest values that a note from $at could replace.
UNWIND COLLECT { MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $given.keys RETURN n }
  + COLLECT { UNWIND $given.forms AS form UNWIND {{> named-from}} AS n RETURN n } AS n
WITH DISTINCT n
CALL (n) {
  MATCH (n)-[r:{{types}}]->() WHERE r.until > $at
  RETURN r ORDER BY r.statedAt DESC, r.id LIMIT toInteger($limit)
}
RETURN {{> belief}} AS belief
