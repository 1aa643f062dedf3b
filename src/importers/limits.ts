/** Input past one of these is refused as soon as it is met. Lengths are in UTF-16 code units. */
export const IMPORT_LIMITS = {
  /** Of a line of JSON, or an item of a JSON array. Agents' logs have lines that hold whole images. */
  lineLength: 10_000_000,
  rowLength: 1_000_000,
  jsonDepth: 100,
  columns: 1000,
  markdownLength: 1_000_000,
  folderDepth: 32,
} as const;
