// By way of the scopes, since another program in the database may have :Episode nodes too.
MATCH (s:Scope)
MATCH (e:Episode) WHERE e.scope = s.id AND e.noteId IS NOT NULL AND e.scopeToken IS NOT NULL
  AND (e.embedding IS NOT NULL OR e.awaitsEmbedding = false)
WITH e LIMIT toInteger($limit)
SET e.awaitsEmbedding = true
REMOVE e.embedding
RETURN count(e) AS cleared
