RETURN s.clock AS clock, s.about AS about, s.topics AS topics,
  COLLECT { MATCH (a:Alias {scope: $scope}) RETURN properties(a) ORDER BY a.recordedAt, a.id } AS aliases
