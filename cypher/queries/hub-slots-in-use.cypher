// What slots-in-use gives for a hub. The index passes over its past.
UNWIND $given.hubs AS families
CALL (families) {
  UNWIND families AS family
  MATCH ()-[r:{{types}}]->() WHERE r.strand = family AND r.until > $at
  RETURN r ORDER BY r.statedAt DESC, r.id LIMIT toInteger($limit)
}
RETURN {{> belief}} AS belief
