MATCH (n:Entity)
WHERE n.scope = $scope AND n.key IN $keys
RETURN n {.key, .name, labels: labels(n)} AS entity
