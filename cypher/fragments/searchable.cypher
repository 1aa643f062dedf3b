e.scope = $scope AND e.text IS NOT NULL
  AND ($knownAt IS NULL OR e.recordedAt <= $knownAt)
  AND ($withRetracted OR e.retractedAt IS NULL OR e.retractedAt > $knownAt)
  AND ($asOf IS NULL OR e.eventTime <= $asOf OR EXISTS { (c:Claim WHERE c.validFrom <= $asOf)-[:STATED_IN]->(e) })
  AND all(choice IN $wanted.tags WHERE any(tag IN choice WHERE tag IN e.tags))
  AND ($predicate IS NULL OR EXISTS { (c:Claim WHERE c.predicate = $predicate)-[:STATED_IN]->(e) })
