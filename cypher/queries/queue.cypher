MATCH (e:Episode) USING INDEX SEEK e:Episode(queuedAt)
WHERE {{> queued}}
