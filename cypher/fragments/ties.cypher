CALL (keys) {
  MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN keys RETURN n
  UNION ALL
  MATCH (n:Value) WHERE n.scope = $scope AND n.key IN keys RETURN n
}
CALL (n) {
  MATCH (n)-[r:{{outgoing}}]->(other) WHERE r.predicate IN $outgoing RETURN r, other
  UNION ALL
  MATCH (n)<-[r:{{incoming}}]-(other) WHERE r.predicate IN $incoming RETURN r, other
}
WITH r, other
WHERE r.kind = 'fact' AND r.validFrom <= $asOf AND r.until > $asOf
  AND ($topics IS NULL OR r.topic IS NULL OR r.topic IN $topics)
  AND ($knownAt IS NULL OR r.recordedAt <= $knownAt AND (r.recordedUntil IS NULL OR r.recordedUntil > $knownAt))
WITH r, other LIMIT toInteger($limit)
