import { askBaseline, type Baseline, type BaselineModels, embedNotes } from "../../examples/baselines.js";
import { ProgressBar } from "../../src/cli/progress-bar.js";
import type { Factline } from "../../src/index.js";
import type { Case } from "./case.js";

export interface Reply {
  readonly answer: string;
  /** The bare result, if code worked it out. */
  readonly values?: readonly string[];
}

/** Takes in a case's notes, and then answers questions on them. */
export type System = (given: Case) => Promise<(question: string) => Promise<Reply>>;

/** A model that is down ends the run: it would otherwise count as a wrong answer. */
export function factlineSystem(factline: Factline): System {
  return async ({ id, about, notes }) => {
    const memory = factline.scope(id, { about });
    await memory.drop();
    const bar = new ProgressBar();
    for (const [index, note] of notes.entries()) {
      const { error, warnings } = await memory.remember({ ...note, noteId: `n${index}` });
      if (error?.code === "model_unavailable") throw new Error(error.message);
      if (warnings) throw new Error(warnings.join(" "));
      if (notes.length > 20) bar.show("Notes read", index + 1, notes.length);
    }
    bar.stop();
    return async (question) => {
      const answer = await memory.ask(question);
      if (answer.status === "unavailable") throw new Error(answer.warnings?.join(" "));
      return answer;
    };
  };
}

export function baselineSystem(baseline: Baseline, models: BaselineModels): System {
  return async ({ notes: plain, now }) => {
    const notes = await embedNotes(plain, models.embedder);
    return async (question) => ({ answer: await askBaseline(baseline, { question, notes, now }, models) });
  };
}
