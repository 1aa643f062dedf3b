MERGE (f:Factline {id: 'factline'})
SET f.schemaVersion = CASE WHEN f.schemaVersion > $version THEN f.schemaVersion ELSE toInteger($version) END
