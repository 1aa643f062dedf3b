e {
  .id, .scope, .noteId, .part, .text, .digest, .eventTime, .utcOffset, .recordedAt, .source, .origin, .speaker,
  .conversation, .state, .method, .error, .retractedAt, .metadata, .replacesNotes, .replacesClaims, .confirms,
  entities: [i IN range(0, size(coalesce(e.entityKeys, [])) - 1) | {name: e.entityNames[i], key: e.entityKeys[i]}],
  bearsOn: CASE WHEN e.bearingSlots IS NOT NULL
    THEN [i IN range(0, size(e.bearingSlots) - 1) | {sentence: e.bearingSentences[i], slot: e.bearingSlots[i]}] END
}
