CALL () {
  MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, noteId)
  WHERE c.scope = $scope AND c.noteId IN $noteIds
  DETACH DELETE c
}
MATCH (e:Episode) WHERE e.scope = $scope AND e.noteId IN $noteIds
OPTIONAL MATCH (u:Usage {id: e.id})
DETACH DELETE e, u
