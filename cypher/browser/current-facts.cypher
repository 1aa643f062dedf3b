// Current facts
// All that hold now, up to 10,000. Takes $scope.
MATCH (subject:Entity {scope: $scope})-[fact:!(PAST_BELIEF|CHALLENGER)]->(object)
WHERE fact.validFrom <= datetime() AND (fact.validTo IS NULL OR fact.validTo > datetime())
RETURN subject, fact, object, fact.topic AS topic
LIMIT 10000
