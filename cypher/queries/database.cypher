MATCH (f:Factline {id: 'factline'})
RETURN f.schemaVersion AS schemaVersion, f.embedder AS embedder, f.dimensions AS dimensions
