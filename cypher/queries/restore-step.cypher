MATCH (s:Scope {id: $scope})
SET s.restoring = $step, s.clock = CASE WHEN $clock > s.clock THEN $clock ELSE s.clock END
