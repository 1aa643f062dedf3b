// Facts go first, so that a drop that is interrupted leaves no fact without its claims.
CALL () {
  MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Value) WHERE n.scope = $scope AND n.key IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Claim) WHERE n.scope = $scope AND n.noteId IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Episode) WHERE n.scope = $scope AND n.noteId IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Alias {scope: $scope}) RETURN n
  UNION ALL
  MATCH (n:Usage {scope: $scope}) RETURN n
  UNION ALL
  MATCH (n:Scope {id: $scope}) RETURN n
}
WITH n LIMIT toInteger($limit)
WITH collect(n) AS nodes
FOREACH (n IN nodes | DETACH DELETE n)
RETURN size(nodes) AS deleted
