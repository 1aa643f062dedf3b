MATCH (n:Entity)
WHERE n.scope = $scope AND n.key STARTS WITH $prefix
RETURN n.key AS key, n.name AS name, labels(n) AS labels
ORDER BY n.key
LIMIT toInteger($limit)
