// A row with no name is an entity that nothing speaks of any more.
UNWIND $entities AS row
MATCH (n:Entity {scope: $scope, key: row.key})
REMOVE n:$($kinds)
SET n.name = row.name, n:$(row.labels)
SET n.nameKey = {{> name-key}}
WITH n, row WHERE row.name IS NULL
DETACH DELETE n
