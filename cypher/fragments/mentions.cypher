FOREACH (mention IN row.mentions |
  MERGE (n:Entity {scope: $scope, key: mention.key}) ON CREATE SET n.name = mention.name
  SET n:$(mention.labels)
  MERGE (e)-[:MENTIONS]->(n)
)
