// The topics, or the objects' keys, of some subjects' claims and edges.
MATCH (c:Claim) USING INDEX SEEK c:Claim(scope, subjectKey, family, horizon)
WHERE c.scope = $scope AND c.subjectKey IN $part.keys AND c.family IN $part.families AND c.horizon IS NOT NULL
RETURN coalesce(c[$part.by], '') AS divider
UNION
{{> part-edges}}
RETURN divider
