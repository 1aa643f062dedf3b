UNWIND $given.keys AS key
UNWIND [-1, 0, 1, 2] AS rank
CALL (key, rank) {
  UNWIND $given.branches AS branch
  {{> branch-claims}} AND c.branch = branch AND c.beginsAt IS NOT NULL
  RETURN c
  UNION
  UNWIND $given.prefixes AS prefix
  {{> branch-claims}} AND c.branch STARTS WITH prefix AND c.beginsAt IS NOT NULL
  RETURN c
}
RETURN properties(c) AS claim
