// The lock of a write and its first statement, which gives one row with the column `first`.
MERGE (locked:Scope {id: $scope})
SET locked.id = locked.id
WITH locked
CALL (locked) {
  {{query}}
}
RETURN {{> scope-header}} AS header, first
