// Facts as of one date, as known at another
// What the memory believed at $knownAt about the world at $asOf, up to 10,000. Also takes $scope.
WITH datetime($asOf) AS asOf, datetime($knownAt) AS knownAt
MATCH (subject:Entity {scope: $scope})-[fact {kind: 'fact'}]->(object)
WHERE fact.recordedAt <= knownAt AND (fact.recordedUntil IS NULL OR fact.recordedUntil > knownAt)
  AND fact.validFrom <= asOf AND (fact.validTo IS NULL OR fact.validTo > asOf)
RETURN subject, fact, object, fact.topic AS topic
LIMIT 10000
