CALL () { MATCH (s:Scope {id: $scope}) SET s += $tick }
