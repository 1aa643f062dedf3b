MATCH (f:Factline {id: 'factline', embedder: $embedder, dimensions: $dimensions})
CALL () {
  UNWIND $vectors AS row
  MATCH (e:Episode {id: row.id}) WHERE e.text IS NOT NULL
  CALL db.create.setNodeVectorProperty(e, 'embedding', row.vector)
  REMOVE e.awaitsEmbedding
}
RETURN f.id AS id
