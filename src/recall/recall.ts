import type { z } from "zod";
import type { ScopeContext } from "../scope/context.js";
import { type CallOptions, parse } from "../scope/fields.js";
import type { Signals } from "./notes/rank.js";
import type { SentenceStatus } from "./notes/staleness.js";
import { queryOf, type RecallInput, recallSchema } from "./query.js";
import { type Recall, resultOf } from "./result.js";
import type { Standing } from "./time-frame.js";

export type { ExplainedNote, FactDoubt, RecallExplanation, RecalledEpisode, RecalledFact } from "./result.js";
export type { Recall, SentenceStatus, Signals, Standing };
export { recallSchema };

export type RecallOptions = Omit<z.input<typeof recallSchema>, "question"> & CallOptions;

export interface Recalling {
  /** What the memory knows that bears on a question, without what is no longer true. It calls no chat model. */
  recall(question: string, options?: RecallOptions): Promise<Recall>;
}

export function recalling(context: ScopeContext): Recalling {
  return {
    recall: async (question, options) =>
      recall(context, parse(recallSchema, { ...options, question }), options?.signal),
  };
}

export async function recall(context: ScopeContext, given: RecallInput, signal?: AbortSignal): Promise<Recall> {
  const [{ searchNotes }, { gather }, { compile }] = await Promise.all([
    import("./notes/search.js"),
    import("./gather.js"),
    import("./context/compile.js"),
  ]);
  const query = queryOf(context.scope, given);
  const found = await searchNotes(context, query, signal);
  const gathered = await context.read((tx) => gather(tx, found), signal);
  const isWithoutMeaning = found.meaning === undefined && query.question.trim() !== "";
  const compiled = compile(gathered, { ...query, frame: gathered.frame, isWithoutMeaning });
  if (query.countUse && !query.audit && query.knownAt === undefined) {
    const used = [...compiled.facts.map(({ fact }) => fact), ...compiled.notes.map(({ episode }) => episode)];
    context.runtime.uses.count(context.scope, used);
  }
  return resultOf(found, gathered, compiled);
}
