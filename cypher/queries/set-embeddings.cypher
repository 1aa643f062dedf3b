MATCH (:Factline {id: 'factline', embedder: $embedder})
UNWIND $vectors AS row
MATCH (e:Episode {id: row.id})
CALL db.create.setNodeVectorProperty(e, 'embedding', row.vector)
REMOVE e.awaitsEmbedding
