MERGE (s:Scope {id: $scope})
SET s.clock = s.clock, s.id = s.id
{{> scope-profile}}
