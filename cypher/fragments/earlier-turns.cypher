CALL (turn) {
    MATCH (e:Episode) USING INDEX SEEK e:Episode(scope, conversation, eventTime, recordedAt, part)
    WHERE e.scope = $scope AND e.conversation = turn.conversation AND e.eventTime = turn.eventTime
      AND e.recordedAt < turn.recordedAt AND e.part IS NOT NULL AND {{> is-other-turn}}
    RETURN e ORDER BY e.scope DESC, e.conversation DESC, e.eventTime DESC, e.recordedAt DESC, e.part DESC
    LIMIT toInteger($limit)
    UNION ALL
    MATCH (e:Episode) USING INDEX SEEK e:Episode(scope, conversation, eventTime, recordedAt, part)
    WHERE e.scope = $scope AND e.conversation = turn.conversation AND e.eventTime < turn.eventTime
      AND e.recordedAt IS NOT NULL AND e.part IS NOT NULL AND {{> is-other-turn}}
    RETURN e ORDER BY e.scope DESC, e.conversation DESC, e.eventTime DESC, e.recordedAt DESC, e.part DESC
    LIMIT toInteger($limit)
  }
  WITH e ORDER BY e.eventTime DESC, e.recordedAt DESC, e.part DESC LIMIT toInteger($limit)
