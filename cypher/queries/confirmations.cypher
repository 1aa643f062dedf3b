MATCH (e:Episode) WHERE e.scope = $scope AND e.noteId IS NOT NULL AND e.confirms IS NOT NULL
RETURN e.noteId AS noteId, e.confirms AS claimId
