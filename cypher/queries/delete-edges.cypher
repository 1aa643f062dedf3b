UNWIND $elements AS element
MATCH ()-[r]->(b) WHERE elementId(r) = element
DELETE r
WITH DISTINCT b WHERE b:Value AND NOT EXISTS { (b)--() }
DELETE b
