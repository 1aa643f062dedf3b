// Latest changes
// Which value replaced which, by when the memory learnt of it. Takes $scope.
MATCH (subject:Entity {scope: $scope})-[old:!(PAST_BELIEF|CHALLENGER)]->(was)
WHERE old.supersededBy IS NOT NULL
MATCH (subject)-[:!(PAST_BELIEF|CHALLENGER) {id: old.supersededBy}]-(became)
RETURN subject.name + ' ' + type(old) + coalesce(' ' + old.topic, '') AS slot, was.name AS was, became.name AS became,
  toString(date(old.validTo)) AS on, toString(date(old.supersededAt)) AS learnt
ORDER BY old.supersededAt DESC, slot
LIMIT 50
