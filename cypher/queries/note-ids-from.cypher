MATCH (e:Episode)
WHERE e.scope = $scope AND e.noteId STARTS WITH $prefix
RETURN DISTINCT e.noteId AS noteId
LIMIT 2
