UNWIND $noteIds AS noteId
MATCH (e:Episode {scope: $scope, noteId: noteId}) USING INDEX SEEK e:Episode(scope, noteId)
WITH e ORDER BY e.part
WITH e.noteId AS noteId, min(e.recordedAt) AS createdAt,
  collect(CASE WHEN e.retractedAt IS NULL THEN {{> episode}} END) AS episodes
RETURN createdAt, episodes
