{{> part-claims}}
MATCH (c)-[:STATED_IN]->(e)
WITH e, {mentions:
  [{key: c.subjectKey, name: c.subject, labels: $labels[c.predicate].subject}] +
  CASE WHEN c.objectKey IS NOT NULL AND c.objectKind = 'entity'
    THEN [{key: c.objectKey, name: c.object, labels: $labels[c.predicate].object}] ELSE [] END
} AS row
ORDER BY c.recordedAt
FOREACH (mention IN row.mentions |
  MERGE (n:Entity {scope: $scope, key: mention.key}) ON CREATE SET n.name = mention.name ON CREATE SET n.nameKey = {{> name-key}}
  SET n:$(mention.labels)
  MERGE (e)-[:MENTIONS]->(n)
)
