// Family tree
// Parents, children, siblings and present partners within four ties, up to 10,000. Takes $scope and $name.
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
MATCH ANY SHORTEST (person)
  (()-[step:PARENT_OF|SIBLING_OF|PARTNER_OF]-()
    WHERE step.validFrom <= datetime() AND (step.validTo IS NULL OR step.validTo > datetime())){0,3} (member)
MATCH (member)-[tie:PARENT_OF|SIBLING_OF|PARTNER_OF]-()
WHERE tie.validFrom <= datetime() AND (tie.validTo IS NULL OR tie.validTo > datetime())
WITH DISTINCT tie
RETURN startNode(tie) AS person, tie, endNode(tie) AS relative
LIMIT 10000
