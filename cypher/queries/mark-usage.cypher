// A memory that has been used since the marks were decided is left as it is.
UNWIND $marks AS row
MERGE (u:Usage {id: row.id})
SET u.scope = $scope
WITH u, row WHERE coalesce(u.uses, 0) = row.uses
SET u.doubted = row.doubted, u.archivedAt = row.archivedAt, u.markedAtNotes = toInteger(row.markedAtNotes),
  u.foldedInto = row.foldedInto, u.repeats = toInteger(row.repeats)
