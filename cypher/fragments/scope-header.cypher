locked {
  .clock, .about, .topics, .slots, .erasures,
  aliases: COLLECT { MATCH (a:Alias {scope: $scope}) RETURN properties(a) ORDER BY a.recordedAt, a.id }
}
