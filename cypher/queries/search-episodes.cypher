// A claim that is tied to no sentence stands for its whole note, so it comes with each of the note's episodes.
WITH COLLECT {
  MATCH (n:Episode) USING INDEX SEEK n:Episode(scope, replacesNotes) WHERE n.scope = $scope AND n.replacesNotes IS NOT NULL
  RETURN n {.noteId, .replacesNotes, .source, .eventTime, .recordedAt, .retractedAt}
} AS replacers
MATCH (e:Episode) USING INDEX SEEK e:Episode(id)
WHERE e.id IN $given.ids AND {{> searchable}}
RETURN {{> episode}} AS episode, {{> episode-usage}} AS usage,
[n IN replacers WHERE e.noteId IN n.replacesNotes AND n.noteId <> e.noteId] AS replacedBy, COLLECT {
  MATCH (c:Claim {scope: $scope, noteId: e.noteId}) USING INDEX SEEK c:Claim(scope, noteId)
  WHERE (c.sentence IS NULL OR EXISTS { (c)-[:STATED_IN]->(e) })
    AND ($knownAt IS NULL OR c.recordedAt <= $knownAt)
  RETURN properties(c)
} AS claims
