UNWIND $noteIds AS noteId
WITH noteId
WHERE NOT EXISTS { MATCH (:Claim {scope: $scope, noteId: noteId}) }
  AND NOT EXISTS { MATCH (e:Episode {scope: $scope, noteId: noteId}) WHERE e.text IS NOT NULL }
RETURN noteId
