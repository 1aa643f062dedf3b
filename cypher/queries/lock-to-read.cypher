// Neo4j reads are read-committed, so a reader that did not wait for the lock could see half of a commit.
MATCH (s:Scope {id: $scope})
SET s.clock = s.clock
{{> scope-profile}}
