import type { z } from "zod";
import { throwIfAborted } from "../abort.js";
import { unique, uniqueBy } from "../collections.js";
import { selfOf } from "../english/self.js";
import { FactlineError } from "../errors.js";
import type { ScopeTransaction } from "../graph/index.js";
import { sourceClaims } from "../graph/source-claims.js";
import type { Choices, Query } from "../reader/questions/query.js";
import { queryLine } from "../reader/questions/query-lines.js";
import { link } from "../recall/linking.js";
import { type Recall, type RecallOptions, recall } from "../recall/recall.js";
import { countUses, viewOf } from "../relations/view.js";
import type { ScopeContext } from "../scope/context.js";
import { factOf } from "../scope/facts.js";
import { isoOf, termOf } from "../timeline/index.js";
import type { Answer, askSchema } from "./ask.js";
import { type Asked, askedOf } from "./asked.js";
import { choicesFor } from "./choices.js";
import { eventClauseOf } from "./event-time.js";
import { excerptsFor, lineOf } from "./excerpts.js";
import { couldAnswer, freeAnswer } from "./free-answer.js";
import { Neighbourhood } from "./neighbourhood.js";
import { fromExcerpts, notesOf, sourcesOf, unanswered, unknown } from "./recalled-answer.js";
import { type Evidence, runQuery } from "./run.js";

/** Code reads the wide search, so it can be long. The answering model's context is short, to suit a small model. */
const WIDE = { maxTokens: 8000, limit: 20 };
const CONTEXT_TOKENS = 500;
/** Under this probability, the tuned reader's query says more about its grammar than about the question. */
const UNLIKELY = 0.1;

/** One call of `ask`. No model is called while the scope's lock is held. */
export class Question {
  readonly #warnings: string[] = [];

  constructor(
    private readonly context: ScopeContext,
    private readonly given: z.output<typeof askSchema>,
    private readonly signal?: AbortSignal,
  ) {}

  async answer(): Promise<Answer> {
    const found = await this.#recall(this.given.question, WIDE);
    const { asked, choices } = await this.context.read((tx) => this.#takeApart(tx, found), this.signal);
    const answer = (choices && (await this.#byQuery(asked, choices, found))) ?? (await this.#byModel(asked, found));
    return this.#warnings.length > 0 ? { ...answer, warnings: unique(this.#warnings) } : answer;
  }

  async #takeApart(tx: ScopeTransaction, found: Recall): Promise<{ asked: Asked; choices?: Choices }> {
    const { question, speaker = null } = this.given;
    const view = viewOf(tx, this.given);
    const links = await link(tx, question, { speaker, knownAt: view.knownAt });
    const { about } = tx.settings;
    const unstated = about === null ? links.self : tx.naming(view.knownAt).entity(selfOf({ speaker: null, about }));
    const nearby = found.facts.map(({ subject }) => termOf(subject));
    const asked = askedOf(question, links, unstated, nearby);
    return { asked, choices: await choicesFor(asked, new Neighbourhood(view)) };
  }

  async #byQuery(asked: Asked, choices: Choices, found: Recall): Promise<Answer | undefined> {
    const read = await this.#read(choices);
    const event = eventClauseOf(asked.text);
    const evidence = {
      notes: notesOf(found),
      eventNotes: event ? notesOf(await this.#recall(event.words, { audit: true })) : [],
    };
    return this.context.read((tx) => this.#run(tx, asked, read, evidence), this.signal);
  }

  /** Without the reader, the question's own words may still pick a query. */
  async #read(choices: Choices): Promise<Query | undefined> {
    try {
      const reader = await this.context.runtime.models.questionReader();
      const reading = await reader.read(this.given.question, choices, this.signal);
      return (reading?.certainty ?? 1) < UNLIKELY ? undefined : reading;
    } catch (error) {
      this.#warnings.push(`The question was read without a model. ${this.#modelFault(error)}`);
      return undefined;
    }
  }

  async #run(
    tx: ScopeTransaction,
    asked: Asked,
    read: Query | undefined,
    evidence: Evidence,
  ): Promise<Answer | undefined> {
    const view = viewOf(tx, this.given);
    const conclusion = await runQuery(view, asked, read, evidence);
    if (!conclusion) return undefined;
    const { text, query, values, results, isInConflict, isUncertain, quotes } = conclusion;
    countUses(this.context, view, results);
    const ties = uniqueBy(
      results.flatMap(({ path }) => path),
      ({ fact }) => fact.id,
    );
    const claims = await sourceClaims(
      tx,
      ties.map(({ fact }) => fact),
    );
    const stated = ties.flatMap(({ fact }) => claims.get(fact.claimId) ?? []);
    const notes = [...stated, ...quotes].map(({ noteId, eventTime, sentence }) => ({
      noteId,
      eventTime: isoOf(eventTime),
      text: sentence,
    }));
    const doubt = isUncertain ? "uncertain" : "answered";
    return {
      answer: text,
      status: isInConflict ? "conflict" : doubt,
      method: "query",
      query: queryLine(query),
      values: [...values],
      facts: ties.map(({ fact, from }) => factOf(fact, view.knownAt ?? tx.now, from.key)),
      notes: uniqueBy(notes, ({ noteId, text }) => `${noteId} ${text}`),
    };
  }

  async #byModel(asked: Asked, found: Recall): Promise<Answer> {
    const { question, speaker, maxTokens = CONTEXT_TOKENS } = this.given;
    const passages = excerptsFor(asked, sourcesOf(found), maxTokens);
    const context = passages.map(lineOf).join("\n");
    if (!couldAnswer(asked, context)) return unknown();
    try {
      const chat = await this.context.runtime.models.answerer();
      if (!chat) return unanswered(question, passages, found);
      const reply = await freeAnswer(chat, { question, speaker, context }, this.signal);
      const answer = reply ? fromExcerpts(reply, question, passages, found) : unknown();
      return { ...answer, method: "model", model: chat.name };
    } catch (error) {
      this.#warnings.push(this.#modelFault(error));
      return unanswered(question, passages, found);
    }
  }

  async #recall(question: string, options: Pick<RecallOptions, "maxTokens" | "limit" | "audit">): Promise<Recall> {
    const { speaker, asOf, knownAt } = this.given;
    const recalled = await recall(this.context, { question, speaker, asOf, knownAt, ...options }, this.signal);
    this.#warnings.push(...(recalled.warnings ?? []));
    return recalled;
  }

  #modelFault(error: unknown): string {
    throwIfAborted(this.signal);
    if (error instanceof FactlineError && error.code.startsWith("model_")) return error.message;
    throw error;
  }
}
