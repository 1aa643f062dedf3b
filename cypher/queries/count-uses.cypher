// Takes no lock on the scope. Matching it keeps a late count from bringing a dropped scope back.
UNWIND $uses AS row
MATCH (:Scope {id: row.scope})
MERGE (u:Usage {id: row.id})
SET u.scope = row.scope
SET u.uses = coalesce(u.uses, 0) + toInteger(row.count),
  u.firstUsedAt = coalesce(u.firstUsedAt, row.at),
  u.lastUsedAt = CASE WHEN u.lastUsedAt > row.at THEN u.lastUsedAt ELSE row.at END
REMOVE u.archivedAt
