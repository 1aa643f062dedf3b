MATCH (c:Claim) WHERE c.scope = $scope AND c.noteId IS NOT NULL
WITH c, [c.subject, c.object, c.topic, c.sentence] AS texts
WHERE c.subjectKey IN $keys OR c.objectKey IN $keys OR {{> has-word}}
RETURN properties(c) AS claim
