UNWIND $usage AS row
MERGE (u:Usage {id: row.id})
SET u = row
SET u.scope = $scope, u.uses = toInteger(row.uses), u.markedAtNotes = toInteger(row.markedAtNotes),
  u.repeats = toInteger(row.repeats)
