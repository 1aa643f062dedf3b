e {
  .id, .scope, .noteId, .part, .text, .digest, .eventTime, .utcOffset, .recordedAt, .source, .origin, .speaker,
  .conversation, .state, .method, .error, .retractedAt
}
