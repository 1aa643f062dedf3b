MATCH (e:Episode)
WHERE e.scope = $scope AND e.noteId IN $noteIds AND e.retractedAt IS NULL AND e.state = 'read' AND e.text IS NOT NULL
RETURN e.id AS id, e.noteId AS noteId, e.text AS text, e.speaker AS speaker, e.source AS source,
  e.eventTime AS eventTime, e.recordedAt AS recordedAt, {{> episode-usage}} AS usage,
  COLLECT {
    MATCH (c:Claim)-[:STATED_IN]->(e) WHERE c.retractedAt IS NULL
    RETURN [c.subjectKey, c.predicate, c.topic, c.objectKey, c.stance, c.source, c.validFrom, c.validTo]
  } AS claims
