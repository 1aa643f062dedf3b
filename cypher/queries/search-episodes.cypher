// A claim that is tied to no sentence stands for its whole note, so it comes with each of the note's episodes.
MATCH (e:Episode) USING INDEX e:Episode(id)
WHERE e.id IN $given.ids AND {{> searchable}}
RETURN {{> episode}} AS episode, {{> episode-usage}} AS usage, COLLECT {
  MATCH (c:Claim {scope: $scope, noteId: e.noteId}) USING INDEX c:Claim(scope, noteId)
  WHERE (c.sentence IS NULL OR EXISTS { (c)-[:STATED_IN]->(e) })
    AND ($knownAt IS NULL OR c.recordedAt <= $knownAt)
  RETURN properties(c)
} AS claims
