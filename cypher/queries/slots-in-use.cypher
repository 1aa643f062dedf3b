// For each subject, its latest values that a note from $at could replace. A hub is only named, for hub-slots-in-use.
UNWIND COLLECT { MATCH (n:Entity) WHERE n.scope = $scope AND n.key IN $given.keys RETURN n }
  + COLLECT { UNWIND $given.forms AS form UNWIND {{> named-from}} AS n RETURN n } AS n
WITH DISTINCT n
WITH n, COUNT { (n)-[:{{types}}]->() } > $most AS isHub
RETURN {hub: CASE WHEN isHub THEN n.key END, beliefs: COLLECT {
  UNWIND CASE WHEN NOT isHub THEN [n] END AS small
  MATCH (small)-[r:{{types}}]->() WHERE r.until > $at
  WITH r ORDER BY r.statedAt DESC, r.id LIMIT toInteger($limit)
  RETURN {{> belief}}
}} AS subject
