MATCH (e:Episode) WHERE e.embedding IS NOT NULL
WITH e LIMIT toInteger($limit)
SET e.awaitsEmbedding = true
REMOVE e.embedding
RETURN count(e) AS cleared
