MATCH (e:Episode) USING INDEX e:Episode(queuedAt)
WHERE {{> queued}}
