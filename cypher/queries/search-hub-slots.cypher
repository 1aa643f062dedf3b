UNWIND $given.slots AS slot
CALL (slot) {
  WITH slot WHERE slot.topic IS NULL
  MATCH ()-[r:{{types}}]->() WHERE r.strand = slot.family AND r.until > $after
  RETURN r LIMIT toInteger($limit)
  UNION ALL
  WITH slot WHERE slot.topic IS NOT NULL
  MATCH ()-[r:{{topicTypes}}]->() WHERE r.strand = slot.family AND r.topic = slot.topic AND r.until > $after
  RETURN r LIMIT toInteger($limit)
}
RETURN {{> belief}} AS belief
