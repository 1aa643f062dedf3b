RETURN COLLECT {
  // The names that begin with each form, where there are several. A first word counts only if it is a name itself.
  UNWIND $given.forms AS wanted
  WITH wanted.form AS form, wanted.isWhole AS isWhole
  WHERE isWhole OR EXISTS { MATCH (n:Entity) WHERE n.scope = $scope AND n.nameKey = form }
  WITH form, {{> named-from}} AS alike
  WHERE size(alike) > 1 OR $given.about STARTS WITH form OR form STARTS WITH $given.about
  UNWIND alike AS n
  CALL (n) {
    {{> claims-naming}}
      AND readAs IS NULL
    WITH c LIMIT 1
    RETURN count(c) > 0 AS isGiven
  }
  RETURN {form: form, key: n.key, name: n.name, isGiven: isGiven}
} AS names, COLLECT {
  // Two ranges stand for "not supplied", which the index cannot seek.
  UNWIND $given.topics AS topic
  WITH topic,
    EXISTS { {{> topic-claims}} AND c.method = $supplied } AS isGiven,
    EXISTS { {{> topic-claims}} AND c.method < $supplied } OR EXISTS { {{> topic-claims}} AND c.method > $supplied } AS isRead
  WHERE isGiven OR isRead
  RETURN [topic, isGiven]
} AS topics
