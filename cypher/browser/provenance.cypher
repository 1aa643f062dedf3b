// Where facts came from
// Those that hold now. Takes $scope and $name.
MATCH (:Entity {scope: $scope, name: $name})-[fact:!(PAST_BELIEF|CHALLENGER|MENTIONS)]-()
WHERE fact.validFrom <= datetime() AND (fact.validTo IS NULL OR fact.validTo > datetime())
MATCH (claim:Claim {scope: $scope, noteId: fact.noteId, id: fact.claimId})-[:STATED_IN]->(episode:Episode)
WHERE claim.retractedAt IS NULL AND episode.retractedAt IS NULL
RETURN startNode(fact).name + ' ' + type(fact) + ' ' + endNode(fact).name AS fact,
  coalesce(claim.sentence, episode.text) AS said, toString(date(claim.eventTime)) AS on,
  coalesce(episode.origin, episode.speaker, claim.source) AS by, episode.noteId AS noteId
ORDER BY on DESC, fact
