CYPHER 25
// The index ranks within the scope, but on coarsely quantized vectors, so all that it finds is scored again exactly.
MATCH (e:Episode)
  SEARCH e IN (VECTOR INDEX factline_episode_embedding FOR $vector WHERE e.scope = $scope LIMIT toInteger($breadth))
WITH e WHERE {{> searchable}}
WITH e, 2 * vector.similarity.cosine(e.embedding, $vector) - 1 AS score
ORDER BY score DESC LIMIT toInteger($limit)
RETURN {{> hit}}
