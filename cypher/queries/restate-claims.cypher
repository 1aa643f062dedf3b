UNWIND $claims AS row
MATCH (e:Episode {id: row.claim.episodeId})
MATCH (c:Claim {scope: $scope, noteId: row.claim.noteId, id: row.claim.id})
WHERE c.retractedAt IS NULL
MERGE (c)-[:STATED_IN]->(e)
SET c.sentence = row.claim.sentence
{{> mentions}}
