MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL
WITH n, [n.name] AS texts WHERE {{> has-word}}
RETURN n.key AS key, n.name AS name
