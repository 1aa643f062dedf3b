// The lock and one query of a single column, as one statement.
MATCH (locked:Scope {id: $scope})
SET locked.id = locked.id
RETURN {{> scope-header}} AS header, COLLECT {
  {{query}}
} AS items
