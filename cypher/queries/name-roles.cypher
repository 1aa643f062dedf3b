// How the claims use each of these names, and which of the others they tie it to.
MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $keys
CALL (n) {
  {{> claims-naming}}
  RETURN DISTINCT c.predicate AS predicate, end, readAs,
    [key IN [c.subjectKey, c.objectKey] WHERE key <> n.key AND key IN $keys][0] AS tiedTo
}
RETURN n.key AS key, predicate, end, readAs, tiedTo
