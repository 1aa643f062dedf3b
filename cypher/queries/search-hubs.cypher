// Neo4j keeps a node's degree for each type, so this reads no edge.
MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $given.keys AND COUNT { (n)-[:{{types}}]->() } > $most
RETURN n.key AS key
