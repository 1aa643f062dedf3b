UNWIND $ids AS id
MATCH (turn:Episode {id: id})
RETURN id, COLLECT {
  MATCH (e:Episode {scope: $scope, conversation: turn.conversation})
  WHERE e.eventTime <= turn.eventTime AND (e.eventTime < turn.eventTime OR e.recordedAt < turn.recordedAt)
  RETURN e.id ORDER BY e.eventTime DESC, e.recordedAt DESC, e.part DESC LIMIT 1
}[0] AS before, COLLECT {
  MATCH (e:Episode {scope: $scope, conversation: turn.conversation})
  WHERE e.eventTime >= turn.eventTime AND (e.eventTime > turn.eventTime OR e.recordedAt > turn.recordedAt)
  RETURN e.id ORDER BY e.eventTime, e.recordedAt, e.part LIMIT 1
}[0] AS after
