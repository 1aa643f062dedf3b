CREATE (a:Alias {scope: $scope})
SET a += $alias
WITH a WHERE a.kind = 'entity'
OPTIONAL MATCH (from:Entity {scope: $scope, key: a.fromKey})
MERGE (to:Entity {scope: $scope, key: a.toKey}) ON CREATE SET to.name = a.to
SET to:$(coalesce(labels(from), []))
