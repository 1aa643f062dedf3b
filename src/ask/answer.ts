import { throwIfAborted } from "../abort.js";
import { unique } from "../collections.js";
import { contentWordsOf } from "../english/words.js";
import { FactlineError } from "../errors.js";
import type { QuestionReading } from "../reader/questions/query.js";
import { searchNotes } from "../recall/notes/search.js";
import { queryOf } from "../recall/query.js";
import { countUses } from "../relations/view.js";
import type { ScopeContext } from "../scope/context.js";
import type { Answer, AskInput } from "./ask.js";
import { eventClauseOf } from "./event-time.js";
import { couldAnswer, type Evidence, excerptsFor, type Sentence, threadIn } from "./evidence.js";
import { lastFact, type Outcome } from "./inquiry.js";
import { replyFrom } from "./reply.js";
import { explanationFor, fromQuery, fromQuotes, fromReply, unknown } from "./result.js";
import { type Snapshot, snapshotFor } from "./snapshot.js";

/** Code reads what the search finds, so that can be long. The answering model's context suits a small model. */
const SEARCH = { maxTokens: 2000, limit: 20, profile: false };
const CONTEXT_TOKENS = 500;

/** One call of `ask`. The models are called before and after its one read, so that no writer waits for them. */
export class Answering {
  readonly #warnings: string[] = [];
  #shown: readonly Sentence[] = [];

  constructor(
    private readonly context: ScopeContext,
    private readonly given: AskInput,
    private readonly signal?: AbortSignal,
  ) {}

  async answer(): Promise<Answer> {
    const { context, given, signal } = this;
    // An event that dates the question is old news, and may have faded.
    const includeArchived = eventClauseOf({ text: given.question, period: null }) !== undefined;
    const query = queryOf(context.scope, { ...given, ...SEARCH, includeArchived });
    const [found, reading] = await Promise.all([searchNotes(context, query, signal), this.#read()]);
    const snapshot = await context.read((tx) => snapshotFor(tx, found, reading), signal);

    const answer = await this.#answerFrom(snapshot, reading);
    if (query.countUse && answer.method === "query") countUses(context, snapshot.view, snapshot.outcome?.results ?? []);
    else if (query.countUse && given.knownAt === undefined) {
      const cited = snapshot.gathered.notes.filter(({ episode }) =>
        answer.notes.some(({ noteId }) => noteId === episode.noteId),
      );
      context.runtime.uses.count(
        context.scope,
        cited.map(({ episode }) => episode),
      );
    }
    const warnings = unique([...found.warnings, ...this.#warnings]);
    return {
      ...answer,
      ...(given.explain && { explain: explanationFor(snapshot, found, reading, this.#shown) }),
      ...(warnings.length > 0 && { warnings }),
    };
  }

  /** Without the reader, the question's own words may still pick a query. */
  async #read(): Promise<QuestionReading> {
    if (contentWordsOf(this.given.question).length === 0) return {};
    try {
      return await (await this.context.runtime.models.questionReader()).read(this.given.question, this.signal);
    } catch (error) {
      this.#warnings.push(`The question was read without a model. ${this.#modelFault(error)}`);
      return {};
    }
  }

  /** The answering model is asked if no query fits, or if a look-up is in doubt. */
  async #answerFrom(snapshot: Snapshot, reading: QuestionReading): Promise<Answer> {
    const { question, evidence, inSlots, outcome, doubt } = snapshot;
    const byQuery = outcome && fromQuery(snapshot, outcome);
    const isLookUp = outcome?.results.every(({ path }) => path.length === 1) && outcome.query.operation === "get";
    const isOverruled = isLookUp && !reading.query && byQuery?.status === "uncertain";
    if (byQuery && !doubt && !isOverruled) return byQuery;

    const { speaker, maxTokens = CONTEXT_TOKENS } = this.given;
    const { about } = snapshot.view.tx.settings;
    const isRepeat = ({ isFact, note }: Sentence): boolean =>
      isFact === true && inSlots.some((one) => one.note.id === note.id);
    const sentences = excerptsFor(
      question,
      [...inSlots, ...evidence.sentences.filter((one) => !isRepeat(one))],
      maxTokens,
    );
    const isOnTheMatter = couldAnswer(question, evidence.sentences, about);
    if (!isOnTheMatter && inSlots.length === 0) return byQuery ?? unknown();
    try {
      const chat = await this.context.runtime.models.answerer();
      if (!chat) {
        // A guess at the slot counts for less than the notes, if the search finds other ones.
        const isAstray = isOverruled && isOnTheMatter && outcome && isGuessAgainst(outcome, evidence);
        return byQuery && !isAstray ? byQuery : isOnTheMatter ? fromQuotes(snapshot, "uncertain") : unknown();
      }
      if (sentences.length === 0) return byQuery ?? unknown();
      this.#shown = sentences;
      const reply = await replyFrom(chat, { question, speaker, about, sentences }, this.signal);
      if (!reply) return byQuery ?? { ...unknown(), method: "model", model: chat.name };
      const byModel = { ...fromReply(snapshot, reply), model: chat.name };
      return byQuery && byModel.status === "answered" ? { ...byModel, status: "uncertain" } : byModel;
    } catch (error) {
      this.#warnings.push(this.#modelFault(error));
      return byQuery ?? (isOnTheMatter ? fromQuotes(snapshot, "unavailable") : unknown());
    }
  }

  #modelFault(error: unknown): string {
    throwIfAborted(this.signal);
    if (error instanceof FactlineError && error.code.startsWith("model_")) return error.message;
    throw error;
  }
}

function isGuessAgainst({ results }: Outcome, evidence: Evidence): boolean {
  const noteIds = threadIn(evidence).map(({ noteId }) => noteId);
  return results.every((result) => result.assumes && !noteIds.includes(lastFact(result).noteId));
}
