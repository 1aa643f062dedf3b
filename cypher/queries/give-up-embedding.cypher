// False is for a text that the embedder cannot take. It has no vector, and no worker looks for it.
MATCH (e:Episode {id: $id}) WHERE e.awaitsEmbedding
SET e.awaitsEmbedding = false
