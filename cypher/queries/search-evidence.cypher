// What decides whether some text is stale: the slots that it speaks of, and the values of its subjects that it names.
UNWIND $subjects AS subject
MATCH (n:Entity {scope: $scope, key: subject.key})-[r:{{types}}]-(other)
WHERE (startNode(r) = n OR r.predicate IN $symmetric) AND {{> believed}} AND (
  r.until > $after AND (r.predicate + '|' + coalesce(r.topic, '') IN subject.slots OR other.key IN subject.objects)
  OR r.until > $oldest AND $text CONTAINS CASE WHEN other:Value THEN other.key ELSE toLower(other.name) END
)
WITH DISTINCT r ORDER BY r.validFrom < $to AND r.until > $from DESC, r.until DESC LIMIT toInteger($limit)
RETURN {{> belief}} AS belief
