MATCH (s:Scope)
RETURN s.id AS id
ORDER BY id
