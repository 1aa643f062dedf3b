MATCH (e:Episode)
WHERE e.scope = $scope AND e.noteId IN $noteIds
RETURN {{> episode}} AS episode, {{> episode-usage}} AS usage
ORDER BY e.noteId, e.recordedAt, e.part
