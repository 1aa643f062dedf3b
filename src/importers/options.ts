import { z } from "zod";
import type { CallOptions } from "../index.js";
import { name, predicate, source } from "../scope/fields.js";
import { scopeOptionsSchema } from "../scope/options.js";
import { FIELDS } from "./columns.js";

export const FORMATS = ["csv", "jsonl", "json", "markdown", "text", "xlsx", "zip"] as const;
export type Format = (typeof FORMATS)[number];

export const readOptionsSchema = z.object({
  scope: name.optional().describe("For the rows that name no scope of their own."),
  topics: scopeOptionsSchema.shape.topics,
  about: name.optional().describe("Who the notes are about."),
  format: z.enum(FORMATS).optional().describe("Default: by the file's extension."),
  columns: z.partialRecord(z.enum(FIELDS), name).optional().describe("The header or key that holds a field."),
  dateOrder: z.enum(["dmy", "mdy"]).optional().describe("Whether 03/04/2026 has its day or its month first."),
  ranks: z.record(z.string(), source).optional().describe("The source that each origin counts as."),
  source: source.optional().describe("For the notes that have no source, and no origin with a rank."),
  origin: name.optional().describe("For the rows that have none."),
  speaker: name.optional().describe("For the rows that have none, and for the user's turns in a chat."),
  predicate: predicate.optional().describe("Makes a typed claim of each row."),
  topic: name.optional().describe("For the typed claims that have none."),
  redact: z.boolean().optional().describe("Masks keys, tokens and passwords. Default: in chats and other memories."),
  extract: z.boolean().optional().describe("False stores the notes and reads no claims from them."),
  wait: z.boolean().optional().describe("False stores the notes, and leaves the reading to `work`."),
});
export type ReadOptions = z.input<typeof readOptionsSchema> & CallOptions;
