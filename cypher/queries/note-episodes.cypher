MATCH (e:Episode)
WHERE e.scope = $scope AND e.noteId IN $noteIds AND e.retractedAt IS NULL
RETURN {{> episode}} AS episode
ORDER BY e.noteId, e.part
