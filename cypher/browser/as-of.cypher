// Facts as of a date
// What was true in the world then, up to 10,000. Takes $scope and $asOf, such as "2025-03-01".
MATCH (subject:Entity {scope: $scope})-[fact:!(PAST_BELIEF|CHALLENGER)]->(object)
WHERE fact.validFrom <= datetime($asOf) AND (fact.validTo IS NULL OR fact.validTo > datetime($asOf))
RETURN subject, fact, object, fact.topic AS topic
LIMIT 10000
