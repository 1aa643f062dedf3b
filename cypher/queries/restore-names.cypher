FOREACH (alias IN $aliases | CREATE (a:Alias) SET a = alias, a.scope = $scope)
FOREACH (entity IN $entities |
  MERGE (n:Entity {scope: $scope, key: entity.key})
  SET n.name = entity.name, n:$(entity.labels)
  SET n.nameKey = {{> name-key}}
)
