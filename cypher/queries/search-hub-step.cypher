// One step from a hub, at a cost that does not grow with it: a bounded number of each family's facts, by their index.
UNWIND $given.families AS family
CALL (family) {
  UNWIND $given.afters AS after
  CALL (family, after) {
    MATCH ()-[r:{{types}}]->() WHERE r.strand = family AND r.until > after
    RETURN r LIMIT toInteger($breadth)
  }
  WITH DISTINCT r
  WITH r, endNode(r) AS other
  {{> best-steps}}
}
RETURN {{> belief}} AS belief
