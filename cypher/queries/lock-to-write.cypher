// Only the id is safe to set to itself: Neo4j may read the value before it has the lock, and would write a stale one.
MERGE (locked:Scope {id: $scope})
SET locked.id = locked.id
RETURN {{> scope-header}} AS header
