MATCH (n:Entity) WHERE n.scope = $scope AND n.key IS NOT NULL
MATCH (n)-[r:{{types}}]->()
OPTIONAL MATCH (u:Usage {id: r.id})
RETURN r.predicate AS predicate, {{> status}} AS status,
  size([time IN $ages WHERE r.statedAt <= time]) AS statedAge,
  CASE WHEN u.lastUsedAt IS NOT NULL THEN size([time IN $ages WHERE u.lastUsedAt <= time]) END AS usedAge,
  coalesce(u.archivedAt IS NOT NULL AND r.notes <= u.markedAtNotes, false) AS archived,
  count(*) AS count, sum(u.uses) AS uses
ORDER BY predicate
