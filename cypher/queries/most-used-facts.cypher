MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL
MATCH (n)-[r:{{types}}]->()
MATCH (used:Usage {id: r.id}) WHERE used.uses > 0
WITH r ORDER BY used.uses DESC, r.id LIMIT toInteger($limit)
RETURN {{> belief}} AS belief
