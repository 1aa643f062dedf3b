// Facts as known at a date
// What the memory would have answered then, up to 10,000. Takes $scope and $knownAt, such as "2025-03-01".
WITH datetime($knownAt) AS moment
MATCH (subject:Entity {scope: $scope})-[fact {kind: 'fact'}]->(object)
WHERE fact.recordedAt <= moment AND (fact.recordedUntil IS NULL OR fact.recordedUntil > moment)
  AND fact.validFrom <= moment AND (fact.validTo IS NULL OR fact.validTo > moment)
RETURN subject, fact, object, fact.topic AS topic
LIMIT 10000
