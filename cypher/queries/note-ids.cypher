MATCH (e:Episode) WHERE e.scope = $scope AND e.noteId IS NOT NULL
WITH DISTINCT e.noteId AS noteId
RETURN noteId, COUNT { MATCH (c:Claim {scope: $scope, noteId: noteId}) } AS claims
ORDER BY noteId
