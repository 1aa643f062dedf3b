CALL () {
  UNWIND $withdrawn AS element
  MATCH (a)-[r]->(b) WHERE elementId(r) = element
  CREATE (a)-[past:PAST_BELIEF]->(b)
  SET past = properties(r), past.recordedUntil = $recordedAt
  DELETE r
}
CALL () {
  UNWIND $added AS row
  MATCH (a:Entity {scope: $scope, key: row.subjectKey})
  CALL (row) {
    WITH row WHERE row.valueId IS NULL
    MATCH (b:Entity {scope: $scope, key: row.object.key})
    RETURN b
    UNION ALL
    WITH row WHERE row.valueId IS NOT NULL
    MERGE (b:Value {id: row.valueId}) ON CREATE SET b += row.object, b.scope = $scope
    RETURN b
  }
  CREATE (a)-[r:$(row.type)]->(b)
  SET r = row.properties
}
