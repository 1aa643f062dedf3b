// Challengers
// Claims that would count now but for a higher rank. Takes $scope.
MATCH (subject:Entity {scope: $scope})-[claim:CHALLENGER]->(object)
WHERE claim.validFrom <= datetime() AND (claim.validTo IS NULL OR claim.validTo > datetime())
RETURN subject.name + ' ' + toUpper(claim.predicate) + ' ' + object.name AS claim, claim.stance AS stance,
  claim.reason AS reason, claim.noteId AS noteId
ORDER BY claim
LIMIT 300
