UNWIND $edges AS row
MERGE (n:Entity {scope: $scope, key: row.subjectKey}) ON CREATE SET n.name = row.subjectName ON CREATE SET n.nameKey = {{> name-key}}
WITH n AS a, row
CALL (row) {
  WITH row WHERE row.valueId IS NULL
  MERGE (n:Entity {scope: $scope, key: row.object.key}) ON CREATE SET n.name = row.object.name ON CREATE SET n.nameKey = {{> name-key}}
  RETURN n AS b
  UNION ALL
  WITH row WHERE row.valueId IS NOT NULL
  MERGE (b:Value {id: row.valueId}) SET b += row.object, b.scope = $scope
  RETURN b
}
CREATE (a)-[r:$(row.type)]->(b)
SET r = row.properties
