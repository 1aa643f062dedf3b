CREATE (a:Alias {scope: $scope})
SET a += $alias
WITH a WHERE a.kind = 'entity'
OPTIONAL MATCH (from:Entity {scope: $scope, key: a.fromKey})
MERGE (n:Entity {scope: $scope, key: a.toKey}) ON CREATE SET n.name = a.to ON CREATE SET n.nameKey = {{> name-key}}
SET n:$(coalesce(labels(from), []))
