// History of one slot
// Takes $scope, $name and $predicate, such as "works_at".
MATCH (entity:Entity {scope: $scope, name: $name})-[fact:!(PAST_BELIEF|CHALLENGER) {predicate: $predicate}]-(value)
WHERE startNode(fact) = entity OR fact:SIBLING_OF|PARTNER_OF|FRIEND_OF
RETURN coalesce(fact.topic + ': ', '') + value.name AS value,
  toString(date(fact.validFrom)) AS from, toString(date(fact.validTo)) AS to,
  fact.source AS source, fact.confidence AS confidence
ORDER BY fact.topic, fact.validFrom
