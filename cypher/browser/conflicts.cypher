// Conflicts
// Values that hold now beside a rival of equal standing, up to 10,000. Takes $scope.
MATCH (subject:Entity {scope: $scope})-[fact:!(PAST_BELIEF|CHALLENGER)]->(object)
WHERE any(i IN range(0, size(coalesce(fact.conflicts, [])) - 1, 2)
  WHERE fact.conflicts[i] <= datetime() < fact.conflicts[i + 1])
RETURN subject, fact, object, fact.topic AS topic
LIMIT 10000
