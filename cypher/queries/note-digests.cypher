// Oldest first, so that a note's last row is its latest version, retracted or not.
UNWIND $noteIds AS noteId
MATCH (e:Episode {scope: $scope, noteId: noteId})
RETURN noteId, e.digest AS digest, e.recordedAt AS recordedAt
ORDER BY recordedAt
