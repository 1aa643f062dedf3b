MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL
MATCH (n)-[r:{{types}}]->() WHERE r.id = $id
RETURN {{> belief}} AS belief
LIMIT 1
