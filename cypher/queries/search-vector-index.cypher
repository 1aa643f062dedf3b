// The index ranks all scopes together, on quantized vectors. What it finds in this scope is scored again exactly.
CALL db.index.vector.queryNodes('factline_episode_embedding', toInteger($breadth), $vector) YIELD node AS e
WHERE {{> searchable}}
WITH e LIMIT toInteger($limit)
WITH e, 2 * vector.similarity.cosine(e.embedding, $vector) - 1 AS score
RETURN {{> hit}}
ORDER BY score DESC
