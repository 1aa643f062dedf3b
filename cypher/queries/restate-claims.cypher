UNWIND $episodes AS row
MATCH (e:Episode {id: row.id})
CALL (e, row) {
  UNWIND row.claims AS claim
  MATCH (c:Claim {scope: $scope, noteId: claim.noteId, id: claim.id}) USING INDEX SEEK c:Claim(scope, noteId)
  WHERE c.retractedAt IS NULL
  MERGE (c)-[:STATED_IN]->(e)
  SET c += claim {.sentence, .subjectReadAs, .objectReadAs, .unnamedRelative}
}
{{> mentions}}
