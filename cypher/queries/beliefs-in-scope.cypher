MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL
MATCH (n)-[r:{{outgoing}}]->() WHERE r.predicate IN $filter.outgoing
WITH r
{{> select-beliefs}}
