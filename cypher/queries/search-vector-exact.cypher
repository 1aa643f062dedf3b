MATCH (e:Episode) USING INDEX SEEK e:Episode(scope, scopeToken)
WHERE e.scopeToken IS NOT NULL AND {{> searchable}} AND e.awaitsEmbedding IS NULL
WITH e, 2 * vector.similarity.cosine(e.embedding, $vector) - 1 AS score
WHERE score IS NOT NULL
WITH e, score ORDER BY score DESC LIMIT toInteger($limit)
RETURN {{> hit}}
