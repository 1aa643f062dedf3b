// The claims of a slot that are nearest in time to one, and a few of any other kind that may bear on the slot. Each seek is
// sorted by the whole index key, so that nothing past its limit is read.
UNWIND $given.keys AS key
UNWIND $given.seeks AS seek
WITH key, seek, toInteger(seek.rank) AS rank
CALL (key, seek, rank) {
  {{> branch-claims}} AND c.branch = seek.branch AND c.beginsAt <= seek.until
  RETURN c ORDER BY c.scope DESC, c.subjectKey DESC, c.family DESC, c.simpleRank DESC, c.branch DESC, c.beginsAt DESC
  LIMIT toInteger($limit)
  UNION ALL
  {{> branch-claims}} AND c.branch = seek.branch AND c.beginsAt > seek.until
  RETURN c ORDER BY c.scope, c.subjectKey, c.family, c.simpleRank, c.branch, c.beginsAt LIMIT toInteger($limit)
  UNION ALL
  {{> branch-claims}} AND c.branch STARTS WITH seek.prefix AND c.beginsAt IS NOT NULL
  RETURN c LIMIT 1
}
RETURN properties(c) AS claim
