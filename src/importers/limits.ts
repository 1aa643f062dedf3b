/** Input past one of these is refused as soon as it is met. Lengths are in UTF-16 code units, and sizes unpacked. */
export const IMPORT_LIMITS = {
  /** Of a line of JSON, or an item of a JSON array. Agents' logs have lines that hold whole images. */
  lineLength: 10_000_000,
  rowLength: 1_000_000,
  jsonDepth: 100,
  columns: 1000,
  /** Of a Markdown or plain text file. */
  markdownLength: 1_000_000,
  folderDepth: 32,
  archiveFiles: 100_000,
  /** Of the files in an archive that are read. An export's images do not count. */
  archiveBytes: 2_000_000_000,
  /** Less than an archive's, since a workbook's texts are all held at once. */
  workbookBytes: 200_000_000,
} as const;
