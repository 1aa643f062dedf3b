{{> tick}}
UNWIND $episodes AS row
MATCH (e:Episode {id: row.id})
FOREACH (claim IN row.claims |
  CREATE (c:Claim)-[:STATED_IN]->(e)
  SET c = claim, c.utcOffset = toInteger(claim.utcOffset), c.simpleRank = toInteger(claim.simpleRank)
)
{{> mentions}}
