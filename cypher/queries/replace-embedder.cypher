MATCH (f:Factline {id: 'factline'})
SET f.embedder = $embedder, f.dimensions = toInteger($dimensions)
