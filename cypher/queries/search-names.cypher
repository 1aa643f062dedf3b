CALL () {
  MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $given.keys
  RETURN n, null AS word
  UNION ALL
  UNWIND $given.words AS word
  CALL (word) {
    MATCH (n:Entity) WHERE n.scope = $scope AND n.key STARTS WITH word + ' '
    RETURN n LIMIT toInteger($limit)
  }
  RETURN n, word
}
RETURN n.key AS key, n.name AS name, labels(n) AS labels, word
