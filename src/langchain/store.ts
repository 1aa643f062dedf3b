import {
  BaseStore,
  type GetOperation,
  getTextAtPath,
  type Item,
  type ListNamespacesOperation,
  type MatchCondition,
  type Operation,
  type OperationResults,
  type PutOperation,
  type SearchItem,
  type SearchOperation,
} from "@langchain/langgraph-checkpoint";
import { match, P } from "ts-pattern";
import { notesOf } from "../agents/messages.js";
import { type Factline, FactlineError, type Memory, type ScopeOptions, type StoredNote } from "../index.js";
import { fitsFilter, textsIn } from "./store-values.js";

/** A search needs no context, and must not lose an item to its budget. */
const WHOLE_NOTES = { maxTokens: 1_000_000, limit: 100, profile: false };
const UNINDEXED = "(not indexed)";

export interface FactlineStoreOptions extends ScopeOptions {
  /** What the ids of the store's scopes begin with. Default: "langgraph". */
  prefix?: string;
  /** True masks keys, tokens and passwords. By default a value comes back as it was put. */
  redact?: boolean;
}

/** LangGraph's `store:`. A namespace is a scope and an item is a note, so its facts supersede older ones. */
export class FactlineStore extends BaseStore {
  readonly #factline: Factline;
  readonly #options: FactlineStoreOptions;

  constructor(factline: Factline, options: FactlineStoreOptions = {}) {
    super();
    this.#factline = factline;
    this.#options = options;
  }

  /** The scope behind a namespace, for `current`, `ask` and the rest. */
  memory(namespace: readonly string[]): Memory {
    const { about, aliases, topics } = this.#options;
    return this.#factline.scope(this.#scopeOf(namespace), { about, aliases, topics });
  }

  async batch<Operations extends Operation[]>(operations: Operations): Promise<OperationResults<Operations>> {
    const results: unknown[] = [];
    for (const operation of operations) {
      const result = match<Operation, Promise<unknown>>(operation)
        .with({ namespacePrefix: P.array() }, (search) => this.#search(search))
        .with({ key: P.string, value: P.any }, (put) => this.#put(put as PutOperation))
        .with({ key: P.string }, (get) => this.#get(get))
        .otherwise((list) => this.#list(list));
      results.push(await result);
    }
    return results as OperationResults<Operations>;
  }

  async #get({ namespace, key }: GetOperation): Promise<Item | null> {
    const { notes } = await this.memory(namespace).notes({ noteId: key });
    return itemsOf(namespace, notes).find((item) => item.key === key) ?? null;
  }

  async #put({ namespace, key, value: given, index }: PutOperation): Promise<void> {
    const memory = this.memory(namespace);
    if (given === null) {
      if (await this.#get({ namespace, key })) await memory.erase({ noteId: key });
      return;
    }
    const value = JSON.parse(JSON.stringify(given));
    const texts = index ? index.flatMap((path) => getTextAtPath(value, path)) : textsIn(value);
    const [{ text } = { text: UNINDEXED }] = index === false ? [] : notesOf({ text: texts.join("\n\n") });
    const isIndexed = text !== UNINDEXED;
    const note = { noteId: key, text, metadata: { value, isIndexed }, extract: isIndexed, eventTime: new Date() };
    await memory.remember({ ...note, origin: "store", redact: this.#options.redact });
  }

  async #search({ namespacePrefix, query, filter, offset = 0, limit = 10 }: SearchOperation): Promise<SearchItem[]> {
    const found: SearchItem[] = [];
    for (const namespace of await this.#namespaces([{ matchType: "prefix", path: namespacePrefix }], false)) {
      for await (const item of query ? this.#recalled(namespace, query) : this.#items(namespace)) {
        if (fitsFilter(item.value, filter)) found.push(item);
        if (!query && found.length === offset + limit) return found.slice(offset);
      }
    }
    return found.sort((a, b) => (b.score ?? 0) - (a.score ?? 0)).slice(offset, offset + limit);
  }

  /** An item whose every sentence is outdated is not among them. */
  async *#recalled(namespace: string[], query: string): AsyncGenerator<SearchItem> {
    const { episodes } = await this.memory(namespace).recall(query, { ...WHOLE_NOTES, metadata: { isIndexed: true } });
    const scores = new Map(episodes.toSorted((a, b) => a.score - b.score).map(({ noteId, score }) => [noteId, score]));
    for (const [key, score] of scores) {
      const item = await this.#get({ namespace, key });
      if (item) yield { ...item, score };
    }
  }

  async *#items(namespace: string[]): AsyncGenerator<SearchItem> {
    let cursor: string | undefined;
    do {
      const page = await this.memory(namespace).notes({ cursor });
      yield* itemsOf(namespace, page.notes);
      cursor = page.cursor;
    } while (cursor);
  }

  async #list({ matchConditions = [], maxDepth, offset, limit }: ListNamespacesOperation): Promise<string[][]> {
    const paths = new Set<string>();
    for (const namespace of await this.#namespaces(matchConditions, true))
      if (!(await this.#items(namespace).next()).done) paths.add(namespace.slice(0, maxDepth).join("."));
    return [...paths].slice(offset, offset + limit).map((path) => path.split("."));
  }

  async #namespaces(conditions: readonly MatchCondition[], hasWildcards: boolean): Promise<string[][]> {
    const start = `${this.#scopeOf([])}.`;
    const meets = (namespace: string[], { matchType, path }: MatchCondition): boolean =>
      path.length <= namespace.length &&
      path.every((label, index) => {
        const own = namespace.at(matchType === "prefix" ? index : index - path.length);
        return label === own || (hasWildcards && label === "*");
      });
    return (await this.#factline.scopes())
      .flatMap((id) => (id.startsWith(start) ? [id.slice(start.length).split(".")] : []))
      .filter((namespace) => conditions.every((condition) => meets(namespace, condition)));
  }

  #scopeOf(namespace: readonly string[]): string {
    const dotted = namespace.find((label) => label.includes("."));
    if (dotted !== undefined)
      throw new FactlineError(
        "invalid_input",
        `namespace: the label "${dotted}" has a full stop, which none may have.`,
      );
    return [this.#options.prefix ?? "langgraph", ...namespace].join(".");
  }
}

function itemsOf(namespace: string[], notes: readonly StoredNote[]): Item[] {
  return notes.flatMap(({ noteId, metadata, createdAt, recordedAt }) => {
    const times = { createdAt: new Date(createdAt), updatedAt: new Date(recordedAt) };
    return metadata?.value ? { namespace, key: noteId, value: metadata.value as Item["value"], ...times } : [];
  });
}
