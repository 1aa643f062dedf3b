// Current facts
// Takes $scope.
MATCH (subject:Entity {scope: $scope})-[fact:!(PAST_BELIEF|CHALLENGER)]->(object)
WHERE fact.validFrom <= datetime() AND (fact.validTo IS NULL OR fact.validTo > datetime())
RETURN subject, fact, object
LIMIT 300
