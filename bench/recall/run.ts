import { ProgressBar } from "../../src/cli/progress-bar.js";
import type { Connection } from "../../src/graph/index.js";
import type { Factline, Memory, NoteInput } from "../../src/index.js";
import type { Half } from "../support/rig.js";

export interface Run {
  readonly data: string;
  readonly half: Half;
  readonly factline: Factline;
  readonly connection: Connection;
  setClock(now: Date): void;
  /** Whether a scope that an earlier run filled is used as it is. */
  readonly reuse: boolean;
  readonly hasVectors: boolean;
}

export interface Findings {
  figures: Record<string, string>;
  details: object[];
}

/** A scope that holds exactly these notes, none of which has been recalled yet. */
export async function load(run: Run, scope: string, notes: readonly NoteInput[]): Promise<Memory> {
  const memory = run.factline.scope(scope);
  if (run.reuse) await run.connection.query("MATCH (u:Usage {scope: $scope}) DELETE u", { scope });
  else await memory.drop();
  const bar = new ProgressBar();
  for (const [index, note] of run.reuse ? [] : notes.entries()) {
    await memory.remember({ ...note, wait: false });
    bar.show(`Notes of ${scope} stored`, index + 1, notes.length);
  }
  bar.stop();
  const [warning] = run.hasVectors ? (await run.factline.work({ scope })).warnings : [];
  if (warning) throw new Error(warning);
  return memory;
}
