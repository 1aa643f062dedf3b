import { type Item, isItem, needsReading, PROBLEMS_KEPT, type Problem } from "./entry.js";
import type { ReadOptions } from "./options.js";
import { readFiles } from "./read.js";

const SAMPLES = 3;

export interface FileSurvey {
  file: string;
  notes: number;
  /** Typed claims, alone or with a note. */
  claims: number;
  /** Its format, and which column holds what. */
  remarks: string[];
  warnings: string[];
  /** Its first notes and claims. */
  samples: Item[];
}

export interface Survey {
  files: FileSurvey[];
  /** Notes, and claims that have no note. */
  items: number;
  toRead: number;
  toEmbed: number;
  scopes: string[];
  refused: number;
  /** The first 100. */
  problems: Problem[];
}

/** Says how files would be imported, and writes nothing. */
export async function surveyFiles(paths: string | readonly string[], options: ReadOptions = {}): Promise<Survey> {
  const survey: Survey = { files: [], items: 0, toRead: 0, toEmbed: 0, scopes: [], refused: 0, problems: [] };
  const scopes = new Set<string>();
  for await (const entry of readFiles(paths, options)) {
    let file = survey.files.at(-1);
    if (file?.file !== entry.file) {
      file = { file: entry.file, notes: 0, claims: 0, remarks: [], warnings: [], samples: [] };
      survey.files.push(file);
    }
    if (!isItem(entry)) {
      const { kind, ...problem } = entry;
      if (kind !== "problem") file[`${kind}s`].push(entry.message);
      else if (survey.refused++ < PROBLEMS_KEPT) survey.problems.push(problem);
      continue;
    }
    survey.items++;
    scopes.add(entry.scope);
    if (file.samples.length < SAMPLES) file.samples.push(entry);
    file.claims += entry.kind === "claim" ? 1 : (entry.note.claims?.length ?? 0);
    if (entry.kind === "claim") continue;
    file.notes++;
    if (entry.note.wait === false) continue;
    survey.toEmbed++;
    if (needsReading(entry)) survey.toRead++;
  }
  return { ...survey, scopes: [...scopes] };
}
