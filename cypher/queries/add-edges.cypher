UNWIND $edges AS row
MERGE (a:Entity {scope: $scope, key: row.subjectKey}) ON CREATE SET a.name = row.subjectName
WITH a, row
CALL (row) {
  WITH row WHERE row.valueId IS NULL
  MERGE (b:Entity {scope: $scope, key: row.object.key}) ON CREATE SET b.name = row.object.name
  RETURN b
  UNION ALL
  WITH row WHERE row.valueId IS NOT NULL
  MERGE (b:Value {id: row.valueId}) SET b += row.object, b.scope = $scope
  RETURN b
}
CREATE (a)-[r:$(row.type)]->(b)
SET r = row.properties
