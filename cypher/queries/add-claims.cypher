UNWIND $claims AS row
MATCH (e:Episode {id: row.claim.episodeId})
CREATE (c:Claim)-[:STATED_IN]->(e)
SET c = row.claim, c.utcOffset = toInteger(row.claim.utcOffset)
{{> mentions}}
