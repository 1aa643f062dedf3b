MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL
MATCH (n)-[r:{{types}}]->()
RETURN r.predicate AS predicate, {{> status}} AS status, count(*) AS count
ORDER BY predicate
