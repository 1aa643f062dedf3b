// Similar episodes
// The ten that are nearest in meaning to one note. Takes $scope and $noteId.
MATCH (note:Episode {scope: $scope, part: 0})
// Recall cites a generated id by its first eight characters.
WHERE note.noteId STARTS WITH $noteId AND (note.noteId = $noteId OR size($noteId) = 8 AND size(note.noteId) = 36)
  AND note.retractedAt IS NULL AND note.embedding IS NOT NULL
MATCH (other:Episode {scope: $scope})
WHERE other.noteId <> note.noteId AND other.retractedAt IS NULL AND other.embedding IS NOT NULL
WITH other, vector.similarity.cosine(note.embedding, other.embedding) AS similarity
ORDER BY similarity DESC
LIMIT 10
RETURN other.text AS text, toString(date(other.eventTime)) AS on, round(similarity, 2) AS similarity,
  other.noteId AS noteId
