// The first write takes the lock, so that of two first embedders only one is recorded.
MATCH (f:Factline {id: 'factline'})
SET f.id = f.id
WITH f
SET f.embedder = coalesce(f.embedder, $embedder), f.dimensions = coalesce(f.dimensions, toInteger($dimensions))
RETURN f.embedder AS embedder, f.dimensions AS dimensions
