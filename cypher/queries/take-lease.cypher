// Runs under the scope's lock. Leases use the server's clock, which every worker shares.
MATCH (e:Episode {scope: $scope, noteId: $noteId, part: 0})
WHERE e.retractedAt IS NULL AND e.state <> 'read'
  AND (e.leaseUntil IS NULL OR e.leaseUntil < datetime.realtime() OR e.leaseOwner = $owner)
SET e.leaseOwner = $owner, e.leaseUntil = datetime.realtime() + duration({milliseconds: $milliseconds})
RETURN e.id AS id
