MATCH (c:Claim)
WHERE c.scope = $scope AND c.noteId IS NOT NULL AND c.topic IN $topics
RETURN properties(c) AS claim
