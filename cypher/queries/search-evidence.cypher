// What decides whether some text is stale: the slots that it speaks of, and the values of its subjects that it names.
UNWIND $given.subjects AS subject
MATCH (n:Entity {scope: $scope, key: subject.key})
CALL (n) {
  WITH n WHERE NOT n.key IN $given.hubs
  MATCH (n)-[r:{{types}}]->(other) RETURN r, other
  UNION ALL
  MATCH (n)<-[r:{{symmetricTypes}}]-(other) WHERE r.predicate IN $given.symmetric RETURN r, other
}
WITH r, other, subject
WHERE {{> believed}} AND (
  r.until > $after AND (r.predicate + '|' + coalesce(r.topic, '') IN subject.slots OR other.key IN subject.objects)
  OR $given.text <> '' AND r.until > $oldest AND {{> is-in-text}}
)
WITH DISTINCT r ORDER BY r.validFrom < $to AND r.until > $from DESC, r.until DESC LIMIT toInteger($limit)
RETURN {{> belief}} AS belief
