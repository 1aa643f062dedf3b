// Latest changes
// Which value replaced which, the last learnt first, up to 10,000. Takes $scope.
MATCH (first:Entity {scope: $scope})-[old:!(PAST_BELIEF|CHALLENGER)]->(second)
WHERE old.supersededBy IS NOT NULL
// A couple is stored once, so the one who has a new partner can be at either end.
UNWIND [[first, second]] + CASE WHEN old:PARTNER_OF THEN [[second, first]] ELSE [] END AS ends
WITH old, ends[0] AS subject, ends[1] AS was
MATCH (subject)-[new:!(PAST_BELIEF|CHALLENGER) {id: old.supersededBy}]-(became)
WITH old, new, subject, was, became, type(old) <> type(new) AS isReversal
RETURN subject.name + ' ' + type(old) AS slot, old.topic AS topic,
  CASE WHEN isReversal THEN old.predicate + ' ' ELSE '' END + was.name AS was,
  CASE WHEN isReversal THEN new.predicate + ' ' ELSE '' END + became.name AS became,
  toString(date(old.validTo)) AS on, toString(date(old.supersededAt)) AS learnt
ORDER BY old.supersededAt DESC, old.validTo DESC, slot
LIMIT 10000
