MATCH (e:Episode) USING INDEX SEEK e:Episode(id)
WHERE e.id IN $given.ids AND {{> searchable}}
RETURN e {
  .id, .noteId, .part, .text, .speaker, .conversation, .eventTime, .recordedAt, .source,
  vector: CASE WHEN e.awaitsEmbedding IS NULL THEN e.embedding END
} AS passage
