// For each subject, its latest values that a note from $at could replace.
MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $keys
CALL (n) {
  MATCH (n)-[r:{{types}}]->() WHERE r.until > $at
  RETURN r ORDER BY r.statedAt DESC, r.id LIMIT toInteger($limit)
}
RETURN {{> belief}} AS belief
