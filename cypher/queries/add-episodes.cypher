{{> tick}}
CALL () {
  UNWIND $episodes AS episode
  CREATE (e:Episode)
  SET e = episode, e.part = toInteger(episode.part), e.utcOffset = toInteger(episode.utcOffset)
  WITH e, episode WHERE episode.state <> 'read' AND episode.part = 0 AND episode.retractedAt IS NULL
  SET e.queuedAt = datetime.realtime(), e.leaseOwner = $given.lease.owner,
    e.leaseUntil = CASE WHEN $given.lease IS NOT NULL
      THEN datetime.realtime() + duration({milliseconds: $given.lease.milliseconds}) END
}
WITH $given.turn AS turn WHERE turn.conversation IS NOT NULL
RETURN COLLECT {
  {{> earlier-turns}}
  RETURN e {.text, .speaker}
} AS turns
