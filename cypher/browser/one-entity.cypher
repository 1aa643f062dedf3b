// Facts about one entity
// Those that hold now. Takes $scope and $name.
MATCH (entity:Entity {scope: $scope, name: $name})-[fact:!(PAST_BELIEF|CHALLENGER|MENTIONS)]-(other)
WHERE fact.validFrom <= datetime() AND (fact.validTo IS NULL OR fact.validTo > datetime())
RETURN entity, fact, other
LIMIT 300
