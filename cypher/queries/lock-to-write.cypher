MERGE (locked:Scope {id: $scope})
SET locked.clock = locked.clock, locked.id = locked.id
RETURN {{> scope-header}} AS header
