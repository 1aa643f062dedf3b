// Names and topics have no text index, so this looks at a bounded number of the scope's facts.
MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL
MATCH (n)-[r:{{types}}]->(other)
WITH n, r, other LIMIT toInteger($breadth)
WITH r, toLower(n.name + ' ' + other.name + ' ' + coalesce(r.topic, '')) AS text
WHERE r.until > $after AND r.kind = 'fact' AND {{> believed}}
WITH r, toInteger(r.predicate IN $given.predicates) + 2 * size([stem IN $given.stems WHERE text CONTAINS stem]) AS fit
WHERE fit > 0
WITH r ORDER BY fit DESC, r.validFrom < $to AND r.until > $from DESC, r.validFrom DESC LIMIT toInteger($limit)
RETURN {{> belief}} AS belief
