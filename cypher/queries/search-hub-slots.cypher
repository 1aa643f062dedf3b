// The slots are sorted out before the seeks, since the planner may put a WHERE on them after.
CALL () {
  UNWIND [slot IN $given.slots WHERE slot.topic IS NULL] AS slot
  CALL (slot) {
    MATCH ()-[r:{{types}}]->() WHERE r.strand = slot.family AND r.until > $after
    RETURN r LIMIT toInteger($limit)
  }
  RETURN r
  UNION ALL
  UNWIND [slot IN $given.slots WHERE slot.topic IS NOT NULL] AS slot
  CALL (slot) {
    MATCH ()-[r:{{topicTypes}}]->() WHERE r.strand = slot.family AND r.topic = slot.topic AND r.until > $after
    RETURN r LIMIT toInteger($limit)
  }
  RETURN r
}
RETURN {{> belief}} AS belief
