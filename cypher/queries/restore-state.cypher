MATCH (s:Scope {id: $scope})
RETURN s.restoring AS step,
  EXISTS { MATCH (e:Episode) WHERE e.scope = $scope AND e.noteId IS NOT NULL }
    OR EXISTS { MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL }
    OR EXISTS { MATCH (:Alias {scope: $scope}) } AS hasData
