export type { Columns, Field } from "./columns.js";
export type { Entry, Item, Place, Problem } from "./entry.js";
export { type ImportOptions, type ImportReport, importFiles } from "./import.js";
export { IMPORT_LIMITS } from "./limits.js";
export type { Format, ReadOptions } from "./options.js";
export { readFiles } from "./read.js";
export type { ImportProgress } from "./stages.js";
export { type FileSurvey, type Survey, surveyFiles } from "./survey.js";
