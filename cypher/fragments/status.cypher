CASE
  WHEN r.validFrom > $now THEN 'planned'
  WHEN r.until > $now THEN 'current'
  WHEN r.supersededBy IS NULL THEN 'ended'
  ELSE 'superseded'
END
