MATCH (n:Entity)
WHERE n.scope = $scope AND n.key STARTS WITH $prefix
RETURN n {.key, .name, labels: labels(n)} AS entity
ORDER BY n.key
LIMIT toInteger($limit)
