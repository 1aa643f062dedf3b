import { ProgressBar } from "../../src/cli/progress-bar.js";
import type { Factline, Memory, NoteInput } from "../../src/index.js";
import type { Half } from "../support/rig.js";

export interface Run {
  readonly data: string;
  readonly half: Half;
  readonly factline: Factline;
  setClock(now: Date): void;
  /** Whether a scope that an earlier run filled is used as it is. */
  readonly reuse: boolean;
  readonly hasVectors: boolean;
}

export interface Findings {
  figures: Record<string, string>;
  details: object[];
}

/** A scope that holds exactly these notes. */
export async function load(run: Run, id: string, notes: readonly NoteInput[]): Promise<Memory> {
  const memory = run.factline.scope(id);
  if (run.reuse) return memory;
  await memory.drop();
  const bar = new ProgressBar();
  for (const [index, note] of notes.entries()) {
    const { warnings } = await memory.remember({ ...note, wait: run.hasVectors });
    if (warnings) throw new Error(warnings.join(" "));
    bar.show(`Notes of ${id} stored`, index + 1, notes.length);
  }
  bar.stop();
  return memory;
}
