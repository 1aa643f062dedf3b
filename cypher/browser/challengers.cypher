// Challengers
// Claims that would count now but for a higher rank, up to 10,000. Takes $scope.
MATCH (subject:Entity {scope: $scope})-[claim:CHALLENGER]->(object)
WHERE claim.validFrom <= datetime() AND (claim.validTo IS NULL OR claim.validTo > datetime())
RETURN subject.name + ' ' + toUpper(claim.predicate) + ' ' + object.name AS claim, claim.topic AS topic,
  claim.stance AS stance, claim.reason AS reason, claim.noteId AS noteId
ORDER BY claim, topic
LIMIT 10000
