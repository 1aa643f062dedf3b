MATCH (s:Scope {id: $scope})
SET s.erasures = coalesce(s.erasures, 0) + 1
