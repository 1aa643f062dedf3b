// Siblings
// Those whom `related` gives with nothing assumed, and the ties that make them so. Takes $scope and $name.
// Finds $name as factline does: in any case or spacing, by an alias or a key, or as "I".
CALL () {
  MATCH (scope:Scope {id: $scope})
  WITH CASE WHEN trim($name) IN ['I', 'me'] THEN coalesce(scope.about, '(self)') ELSE $name END AS name
  WITH toLower(toUpper(replace(replace(normalize(name, NFKC), '’', "'"), '‘', "'"))) AS name
  WITH reduce(key = '', word IN split(name, [' ', '\t', '\n']) | trim(key + ' ' + word)) AS key
  WITH key, CASE
    WHEN key = '(self)' THEN [' self']
    WHEN EXISTS { (:Entity {scope: $scope, key: key}) } THEN [key]
    ELSE [key] + COLLECT { MATCH (namesake:Entity {scope: $scope, nameKey: key}) RETURN namesake.key }
  END AS own, COLLECT {
    MATCH (alias:Alias {scope: $scope, kind: 'entity'}) WHERE alias.retractedAt IS NULL
    UNWIND [[alias.fromKey, alias.toKey], [alias.toKey, alias.fromKey]] AS pair RETURN pair
  } AS pairs
  RETURN key, reduce(keys = own, hop IN range(1, 20) |
    keys + [pair IN pairs WHERE pair[0] IN keys AND NOT pair[1] IN keys | pair[1]]) AS keys
}
MATCH (person:Entity {scope: $scope}) WHERE person.key IN keys
WITH person, [(person)<-[born:PARENT_OF WHERE born.validTo IS NULL]-(elder) | elder] AS own
// Sorts out the family. A stated tie is full unless the known parents differ, and a stranger has other parents.
CALL (person, own) {
  MATCH ANY SHORTEST (person)-[step:SIBLING_OF|PARENT_OF WHERE step.validTo IS NULL]-{0,12}(member)
  WITH member, [(member)<-[born:PARENT_OF WHERE born.validTo IS NULL]-(elder) | elder] AS theirs
  OPTIONAL MATCH (member)-[tie:SIBLING_OF WHERE tie.validTo IS NULL]->(other)
  WITH member, theirs, tie, [(other)<-[born:PARENT_OF WHERE born.validTo IS NULL]-(elder) | elder] AS others
  RETURN
    collect(CASE WHEN size(theirs) * size(others) <= 1
      OR size(theirs) = size(others) AND all(elder IN theirs WHERE elder IN others) THEN tie END) AS full,
    collect(DISTINCT CASE WHEN size(theirs) * size(own) > 1
      AND none(elder IN theirs WHERE elder IN own) THEN member END) AS strangers
}
// Any number of full ties, then at most one half tie or shared parent, then full ties again.
MATCH before = ANY SHORTEST (person) (()-[tie:SIBLING_OF]-(next) WHERE tie IN full AND NOT next IN strangers){0,12} (near)
CALL (person, own, strangers, near) {
  MATCH across = (near)-[stated:SIBLING_OF WHERE stated.validTo IS NULL]-(half)
  WHERE near = person OR NOT half IN strangers
  RETURN across, half
  UNION
  MATCH across = (near)<-[up:PARENT_OF]-(parent)-[down:PARENT_OF]->(half)
  WHERE up.validTo IS NULL AND down.validTo IS NULL AND NOT half IN strangers
    // No one has a third parent, or a second mother or father.
    AND (parent IN own OR size(own) < 2 AND NOT EXISTS {
      MATCH (parent)-[:HAS_ATTRIBUTE {topic: 'gender'}]->(one), (known)-[:HAS_ATTRIBUTE {topic: 'gender'}]->(two),
        (known)-[:PARENT_OF]->(person)
      WHERE known IN own AND any(words IN [['female', 'woman', 'girl', 'f'], ['male', 'man', 'boy', 'm']]
        WHERE one.key IN words AND two.key IN words)
    })
  RETURN across, half
}
WITH person, full, strangers, half, [before, across] AS ties ORDER BY length(before) + length(across)
WITH person, full, strangers, half, head(collect(ties)) AS ties WHERE half <> person
MATCH after = ANY SHORTEST (half) (()-[tie:SIBLING_OF]-(next) WHERE tie IN full AND NOT next IN strangers){0,12} (sibling)
WHERE sibling <> person
WITH person, sibling, ties + [after] AS ties ORDER BY length(ties[0]) + length(after)
WITH person, sibling, head(collect(ties)) AS ties
// Beside several that have names, "Edda's sister" is one of them.
WITH person, collect([sibling, ties, sibling.name =~ ".*'s (sibling|sister|brother)"]) AS found
UNWIND [one IN found WHERE NOT one[2] OR size([other IN found WHERE NOT other[2]]) < 2] AS one
RETURN one[0] AS sibling, one[1] AS ties
ORDER BY sibling.name
