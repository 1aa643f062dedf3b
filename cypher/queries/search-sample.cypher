MATCH (e:Episode) USING INDEX SEEK e:Episode(scope, scopeToken)
WHERE e.scopeToken IS NOT NULL AND {{> searchable}} AND e.awaitsEmbedding IS NULL AND e.embedding IS NOT NULL
RETURN e.embedding AS vector LIMIT toInteger($limit)
