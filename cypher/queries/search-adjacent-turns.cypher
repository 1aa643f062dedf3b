// Each side is two seeks, one at the turn's own event time and one past it. They are sorted by the whole index key, so
// that the index gives the order and nothing past the limit is read.
UNWIND $given.ids AS id
MATCH (turn:Episode {id: id})
RETURN id, COLLECT {
  {{> earlier-turns}}
  RETURN e.id
} AS before, COLLECT {
  CALL (turn) {
    MATCH (e:Episode) USING INDEX SEEK e:Episode(scope, conversation, eventTime, recordedAt, part)
    WHERE e.scope = $scope AND e.conversation = turn.conversation AND e.eventTime = turn.eventTime
      AND e.recordedAt > turn.recordedAt AND e.part IS NOT NULL AND {{> is-other-turn}}
    RETURN e ORDER BY e.scope, e.conversation, e.eventTime, e.recordedAt, e.part LIMIT toInteger($limit)
    UNION ALL
    MATCH (e:Episode) USING INDEX SEEK e:Episode(scope, conversation, eventTime, recordedAt, part)
    WHERE e.scope = $scope AND e.conversation = turn.conversation AND e.eventTime > turn.eventTime
      AND e.recordedAt IS NOT NULL AND e.part IS NOT NULL AND {{> is-other-turn}}
    RETURN e ORDER BY e.scope, e.conversation, e.eventTime, e.recordedAt, e.part LIMIT toInteger($limit)
  }
  RETURN e.id ORDER BY e.eventTime, e.recordedAt, e.part LIMIT toInteger($limit)
} AS after
