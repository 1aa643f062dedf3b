CALL () {
  MATCH (n:Entity) WHERE n.scope = $scope AND n.key = $given.text RETURN n
  UNION
  MATCH (n:Entity) USING INDEX SEEK n:Entity(scope, nameKey)
  WHERE n.scope = $scope AND n.nameKey STARTS WITH $given.text
  RETURN n LIMIT toInteger($limit)
  UNION
  MATCH (n:Entity) USING INDEX SEEK n:Entity(scope, nameKey)
  WHERE n.scope = $scope AND n.nameKey IS NOT NULL AND all(word IN $given.words WHERE n.nameKey CONTAINS word)
  RETURN n LIMIT toInteger($limit)
}
RETURN n.key AS key, n.name AS name
