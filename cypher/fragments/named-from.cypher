COLLECT { MATCH (n:Entity) WHERE n.scope = $scope AND n.nameKey = form RETURN n LIMIT toInteger($limit) }
  + COLLECT { MATCH (n:Entity) WHERE n.scope = $scope AND n.nameKey STARTS WITH form + ' ' RETURN n LIMIT toInteger($limit) }
  + COLLECT { MATCH (n:Entity) WHERE n.scope = $scope AND n.nameKey STARTS WITH form + ',' RETURN n LIMIT toInteger($limit) }
