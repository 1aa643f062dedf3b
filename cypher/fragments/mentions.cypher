FOREACH (mention IN row.mentions |
  MERGE (n:Entity {scope: $scope, key: mention.key}) ON CREATE SET n.name = mention.name ON CREATE SET n.nameKey = {{> name-key}}
  SET n:$(mention.labels)
  MERGE (e)-[:MENTIONS]->(n)
)
