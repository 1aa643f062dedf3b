e.queuedAt <= $dueBy AND (e.triedAt IS NULL OR e.triedAt < $triedBefore)
WITH e ORDER BY e.queuedAt, e.recordedAt LIMIT toInteger($limit)
RETURN e.scope AS scope, e.noteId AS noteId, coalesce(e.leaseUntil >= datetime.realtime(), false) AS leased
