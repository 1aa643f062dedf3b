UNWIND $links AS link
MATCH (c:Claim {scope: $scope, id: link.id, recordedAt: link.recordedAt})
MATCH (e:Episode {id: link.episodeId})
MERGE (c)-[:STATED_IN]->(e)
