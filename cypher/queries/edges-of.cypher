{{> part-edges}}
WHERE $part.by IS NULL OR divider IN $part.only
RETURN elementId(r) AS element, type(r) AS type, a.key AS subjectKey, b {.key, .name} AS object,
  CASE WHEN b:Value THEN b.id END AS valueId, properties(r) AS properties
