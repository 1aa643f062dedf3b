WITH $keys AS keys
{{> ties}}
WITH collect(r) AS near, collect(DISTINCT other.key) AS keys
CALL (keys) {
  {{> ties}}
  RETURN collect(r) AS far
}
UNWIND near + far AS r
WITH DISTINCT r, size(far) < $limit AS isWhole
RETURN {
  belief: {{> belief}},
  isWhole: isWhole,
  genders: COLLECT {
    UNWIND [startNode(r), endNode(r)] AS person
    MATCH (person)-[g:{{genders}}]->(gender)
    WHERE g.kind = 'fact' AND g.topic = 'gender'
      AND ($knownAt IS NULL OR g.recordedAt <= $knownAt AND (g.recordedUntil IS NULL OR g.recordedUntil > $knownAt))
    RETURN [person.key, gender.key] ORDER BY g.validFrom
  }
} AS tie
