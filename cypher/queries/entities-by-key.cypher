MATCH (n:Entity)
WHERE n.scope = $scope AND n.key IN $keys
RETURN n.key AS key, n.name AS name, labels(n) AS labels
