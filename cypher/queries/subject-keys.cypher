MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL RETURN n.key AS key
UNION
MATCH (c:Claim) WHERE c.scope = $scope AND c.noteId IS NOT NULL RETURN DISTINCT c.subjectKey AS key
