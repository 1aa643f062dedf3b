/** Input past one of these is refused before any work is done. Lengths are in Unicode code points. */
export const LIMITS = {
  noteLength: 200_000,
  nameLength: 500,
  claimsPerCall: 10_000,
  entitiesPerNote: 100,
  replacedPerNote: 100,
  /** As JSON. */
  metadataLength: 200_000,
  scopesPerRecall: 20,
  /** In bytes. */
  exportLine: 64 * 1024 * 1024,
  pageSize: 10_000,
  declaredAliases: 100,
  declaredTopics: 1000,
} as const;
