// History of one slot
// Each value with its period, up to 10,000. Takes $scope, $name and $predicate, such as "works_at".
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
MATCH (entity:Entity {scope: $scope})-[fact:!(PAST_BELIEF|CHALLENGER)]-(value)
WHERE entity.key IN keys AND fact.predicate = replace(replace(toLower(trim($predicate)), ' ', '_'), '-', '_')
  AND (startNode(fact) = entity OR fact:SIBLING_OF|PARTNER_OF|FRIEND_OF)
WITH DISTINCT entity, fact, value
RETURN entity.name + CASE WHEN entity.key IN [entity.nameKey, ' self'] THEN '' ELSE ' (key ' + entity.key + ')' END AS of,
  fact.topic AS topic, value.name AS value, toString(date(fact.validFrom)) AS from, toString(date(fact.validTo)) AS to,
  fact.source AS source, fact.confidence AS confidence
ORDER BY of, topic, fact.validFrom
LIMIT 10000
