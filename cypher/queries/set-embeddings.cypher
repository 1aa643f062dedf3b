MATCH (f:Factline {id: 'factline', embedder: $embedder, dimensions: $dimensions})
CALL () {
  UNWIND $vectors AS row
  MATCH (e:Episode {id: row.id})
  CALL db.create.setNodeVectorProperty(e, 'embedding', row.vector)
  REMOVE e.awaitsEmbedding
}
RETURN f.id AS id
