MATCH (a:Entity) WHERE a.scope = $scope AND a.key IN $part.keys
MATCH (a)-[r:{{types}}]->(b) WHERE type(r) IN $factTypes OR r.predicate IN $predicates
WITH a, r, b, coalesce(CASE $part.by WHEN 'topic' THEN r.topic ELSE b.key END, '') AS divider
