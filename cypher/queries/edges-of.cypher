MATCH (a:Entity) WHERE a.scope = $scope AND a.key IN $keys
MATCH (a)-[r:{{types}}]->(b) WHERE type(r) IN $factTypes OR r.predicate IN $predicates
RETURN elementId(r) AS element, type(r) AS type, a.key AS subjectKey, b {.key, .name} AS object,
  CASE WHEN b:Value THEN b.id END AS valueId, properties(r) AS properties
