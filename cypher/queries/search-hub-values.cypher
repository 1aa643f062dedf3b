// What search-evidence finds by a hub's values, found from their end: those that are named, and those that ended
// after $oldest and are in $given.text.
UNWIND $given.subjects AS subject
MATCH (n:Entity {scope: $scope, key: subject.key})
CALL (subject) {
  MATCH (other:Entity) WHERE other.scope = $scope AND other.key IN subject.objects RETURN other
  UNION
  MATCH (other:Value) WHERE other.scope = $scope AND other.key IN subject.objects RETURN other
  UNION
  UNWIND CASE WHEN $given.text = '' THEN [] ELSE subject.families END AS family
  CALL (family) {
    MATCH ()-[r:{{types}}]->() WHERE r.strand = family AND r.until > $oldest AND r.until <= $at
    RETURN r LIMIT toInteger($limit)
  }
  WITH endNode(r) AS other WHERE {{> is-in-text}} RETURN other
}
CALL (n, other) {
  MATCH (n)-[r:{{types}}]->(other) WHERE r.until > $after OR r.until > $oldest
  RETURN r ORDER BY r.until DESC LIMIT toInteger($limit)
}
RETURN {{> belief}} AS belief
