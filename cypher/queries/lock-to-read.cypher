// Neo4j reads are read-committed, so a reader that did not wait for the lock could see half of a commit.
MATCH (locked:Scope {id: $scope})
SET locked.id = locked.id
RETURN {{> scope-header}} AS header
