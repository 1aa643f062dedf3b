// Notes about one entity
// The latest first, up to 10,000. Takes $scope and $name.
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
MATCH (episode:Episode)-[mention:MENTIONS]->(entity:Entity {scope: $scope})
WHERE entity.key IN keys AND episode.text IS NOT NULL AND episode.retractedAt IS NULL
RETURN episode, mention, entity
ORDER BY episode.eventTime DESC
LIMIT 10000
