import { ProgressBar } from "../../src/cli/progress-bar.js";
import type { Connection } from "../../src/graph/index.js";
import type { Factline, FactlineOptions, Memory, NoteInput } from "../../src/index.js";
import type { Baseline } from "../support/plain-search.js";
import type { Half } from "../support/rig.js";

export interface Run {
  readonly data: string;
  readonly half: Half;
  /** Only one question in so many is asked. */
  readonly every: number;
  readonly baselines: readonly Baseline[];
  readonly options: FactlineOptions;
  readonly factline: Factline;
  readonly connection: Connection;
  setClock(now: Date): void;
  /** Whether the notes that an earlier run stored are kept. */
  readonly reuse: boolean;
  readonly hasVectors: boolean;
}

export interface Findings {
  /** By measure, its result, or one for each column. */
  figures: Record<string, string | Record<string, string>>;
  details: object[];
}

/** A scope that holds exactly these notes, none of which has been recalled yet. */
export async function load(run: Run, scope: string, notes: readonly NoteInput[]): Promise<Memory> {
  const memory = run.factline.scope(scope);
  const stored = run.reuse ? await storedNotes(run, scope) : 0;
  if (stored === 0) await memory.drop();
  await run.connection.query("MATCH (u:Usage {scope: $scope}) DELETE u", { scope });
  const bar = new ProgressBar();
  for (const [index, note] of [...notes.entries()].slice(stored)) {
    await memory.remember({ ...note, wait: false });
    bar.show(`Notes of ${scope} stored`, index + 1, notes.length);
  }
  bar.stop();
  const [warning] = run.hasVectors ? (await run.factline.work({ scope })).warnings : [];
  if (warning) throw new Error(warning);
  return memory;
}

async function storedNotes({ connection }: Run, scope: string): Promise<number> {
  const query = "MATCH (e:Episode {scope: $scope}) WHERE e.noteId IS NOT NULL RETURN count(DISTINCT e.noteId) AS notes";
  return (await connection.query<{ notes: number }>(query, { scope }))[0]?.notes ?? 0;
}
