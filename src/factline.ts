import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { FactlineError } from "./errors.js";
import { Connection, migrate, scopeIds } from "./graph/index.js";
import { type Memory, memoryOf } from "./memory.js";
import { type Probe, probe } from "./probe.js";
import { type JointRecall, type JointRecallOptions, recallAcross } from "./recall/across-scopes.js";
import { type Runtime, ScopeContext } from "./scope/context.js";
import { Embeddings } from "./scope/embeddings.js";
import { eventClock } from "./scope/event-clock.js";
import type { CallOptions } from "./scope/fields.js";
import { Models } from "./scope/models.js";
import type { ScopeOptions } from "./scope/options.js";
import { UseCounter } from "./scope/use-counter.js";
import { type Neo4jSettings, readSettings } from "./settings.js";
import { reread } from "./write/reread.js";
import { drain, type WorkOptions, type WorkReport, watch } from "./write/work.js";

/** What is left out comes from the environment, then from what `factline up` set up. */
export interface FactlineOptions extends CallOptions {
  neo4j?: Pick<Neo4jSettings, "uri"> & Partial<Neo4jSettings>;
  /** Reads notes: `"factline-encoder"`, the name of an Ollama model, or any LangChain chat model that has structured output. */
  model?: string | BaseChatModel;
  /** Writes free-text answers. With `"none"` the notes are quoted instead. */
  answerModel?: string | BaseChatModel;
  embeddings?: string | EmbeddingsInterface;
  /** `"none"` searches without the embedded reranker. */
  reranker?: string;
  ollamaUrl?: string;
  clock?: () => Date;
}

/** A connection to the database and the models. Any number of processes can share one database. */
export class Factline {
  readonly #runtime: Runtime;

  private constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Connects, and brings the database's schema up to date. It starts no server and calls no model. */
  static async open(options: FactlineOptions = {}): Promise<Factline> {
    const settings = readSettings();
    const neo4j = options.neo4j ? { username: "neo4j", password: "", database: "", ...options.neo4j } : settings.neo4j;
    if (!neo4j)
      throw new FactlineError(
        "neo4j_unavailable",
        "No Neo4j is set up. Start a local one with `factline up`, or set NEO4J_URI.",
      );

    const {
      model = settings.model,
      embeddings = settings.embeddings,
      reranker = settings.reranker,
      ollamaUrl = settings.ollamaUrl,
      clock = () => new Date(),
    } = options;
    const answerModel = options.answerModel ?? (typeof model === "string" ? settings.answerModel : model);
    const models = new Models({ model, answerModel, embeddings, reranker, ollamaUrl });
    // A model object that cannot read is refused here, and not at the first note.
    if (typeof model !== "string") await models.reader();

    const connection = new Connection(neo4j);
    try {
      await migrate(connection, options.signal);
    } catch (error) {
      await connection.close();
      throw error;
    }
    const uses = new UseCounter(connection, clock);
    return new Factline({
      ...{ connection, models, uses, clock },
      embeddings: new Embeddings(connection, models),
      eventTimeAt: eventClock(options.clock),
    });
  }

  /** A handle on one user's, account's or project's memory. The scope keeps its options from the next write on. */
  scope(id: string, options?: ScopeOptions): Memory {
    return memoryOf(new ScopeContext(this.#runtime, id, options));
  }

  /** `recall` in several scopes at once, such as a user's and a team's, within one budget. */
  recall(question: string, options: JointRecallOptions): Promise<JointRecall> {
    return recallAcross(this.#runtime, question, options);
  }

  /** The ids of the scopes that have been written to. */
  scopes({ signal }: CallOptions = {}): Promise<string[]> {
    return scopeIds(this.#runtime.connection, signal);
  }

  /** Reads the pending and failed notes, sharing them with any other worker. With `watch`, goes on until the signal. */
  work(options: WorkOptions & { watch?: boolean } = {}): Promise<WorkReport> {
    return options.watch ? watch(this.#runtime, options) : drain(this.#runtime, options);
  }

  /** Reads stored notes again with this model. The claims that it does not repeat are retracted, not deleted. */
  reread(options: Omit<WorkOptions, "retry" | "only" | "onEmbedded"> & { all?: boolean } = {}): Promise<WorkReport> {
    return reread(this.#runtime, options);
  }

  /** Replaces every vector in the database with one from this embedder. If it is cut short, `work` finishes it. */
  async reembed({
    signal,
    onProgress = () => {},
  }: CallOptions & { onProgress?: (done: number) => void } = {}): Promise<{ embedded: number }> {
    await this.#runtime.embeddings.adopt(signal);
    return { embedded: await this.#runtime.embeddings.catchUp(undefined, onProgress, signal).then(({ done }) => done) };
  }

  /** Tries the models on a sample, to catch one that ignores the schema, and checks the edges of `scope`, or of all. */
  probe({ scope, signal }: CallOptions & { scope?: string } = {}): Promise<Probe[]> {
    return probe(this.#runtime, scope, signal);
  }

  async close(): Promise<void> {
    await this.#runtime.uses.flush();
    await this.#runtime.connection.close();
  }
}
