MATCH (e:Episode)
WHERE e.noteId IS NOT NULL AND e.eventTime >= $from AND e.eventTime < $to AND {{> searchable}}
WITH e, 1 AS score ORDER BY e.eventTime DESC LIMIT toInteger($limit)
RETURN {{> hit}}
