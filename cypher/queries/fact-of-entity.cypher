MATCH (n:Entity {scope: $scope, key: $key})-[r:{{types}}]-()
WHERE r.id = $id AND r.kind = 'fact' AND {{> believed}}
RETURN {{> belief}} AS belief
LIMIT 1
