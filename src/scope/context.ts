import { derive } from "../derive/derive.js";
import { selfOf } from "../english/self.js";
import {
  addAlias,
  type Connection,
  type FirstStatement,
  ScopeStore,
  type ScopeTransaction,
  type WriteTransaction,
} from "../graph/index.js";
import { type Instant, type Term, termOf } from "../timeline/index.js";
import { entityOf } from "../write/statements.js";
import type { Embeddings } from "./embeddings.js";
import { type EntityRef, name, parse } from "./fields.js";
import type { Models } from "./models.js";
import { declaredSlots, type ScopeOptions, scopeOptionsSchema } from "./options.js";
import type { UseCounter } from "./use-counter.js";

/** What all the scopes of one `Factline` share. */
export interface Runtime {
  readonly connection: Connection;
  readonly models: Models;
  readonly embeddings: Embeddings;
  readonly uses: UseCounter;
  readonly clock: () => Date;
  readonly eventTimeAt: (recordTime: Instant) => Instant;
}

type Work<Result> = (tx: ScopeTransaction) => Promise<Result>;
type Change<Result> = (tx: WriteTransaction) => Promise<Result>;

/** What a verb works with: one scope's transactions, and the models. */
export class ScopeContext {
  readonly scope: string;
  readonly #store: ScopeStore;
  readonly #otherNames: readonly { from: Term; to: Term }[];

  constructor(
    readonly runtime: Runtime,
    scope: string,
    options: ScopeOptions = {},
  ) {
    this.scope = parse(name, scope, "scope");
    const { about, aliases = [], topics } = parse(scopeOptionsSchema, options, "options");
    this.#store = new ScopeStore(
      runtime.connection,
      this.scope,
      { about, ...(topics && declaredSlots(topics)) },
      runtime.clock,
    );
    this.#otherNames = aliases.map((alias) => ({ from: termOf(alias), to: termOf(about ?? alias) }));
  }

  read<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#look("read", work, signal);
  }

  /** `read`, in fewer round trips, for work of a query or two. */
  quickRead<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#look("quickRead", work, signal);
  }

  write<Result, First = undefined>(
    work: (tx: WriteTransaction, first: First) => Promise<Result>,
    signal?: AbortSignal,
    first?: FirstStatement<First>,
  ): Promise<Result> {
    const change = async (tx: WriteTransaction, value: First): Promise<Result> => {
      tx.eventTime = this.runtime.eventTimeAt(tx.now);
      const aliases = this.#unrecorded(tx).map((names) => ({ ...names, kind: "entity", noteId: null }) as const);
      for (const alias of aliases) await addAlias(tx, alias);
      if (aliases.length > 0) await derive(tx, { aliases });
      return work(tx, value);
    };
    return this.#store.write(change, signal, first);
  }

  /** Changes what is no part of the log, under the lock and with no new record time. */
  update<Result>(work: Change<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#store.update(work, signal);
  }

  /** A write that does not first record the handle's aliases. */
  delete<Result>(work: Change<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#store.write(work, signal);
  }

  async #look<Result>(way: "read" | "quickRead", work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    const done = await this.#store[way](
      async (tx) => (tx.exists && this.#unrecorded(tx).length > 0 ? undefined : { result: await work(tx) }),
      signal,
    );
    return done ? done.result : this.write(work, signal);
  }

  /** An alias that has been undone counts as recorded, or the next write would bring it back. */
  #unrecorded(tx: ScopeTransaction): { from: Term; to: Term }[] {
    return this.#otherNames.filter(
      ({ from, to }) =>
        from.key !== to.key &&
        !tx.aliases.some(
          (alias) => (!alias.automatic || alias.overruled) && alias.from.key === from.key && alias.to.key === to.key,
        ),
    );
  }
}

/** The entity that a caller's name stands for, at `knownAt` or now. */
export function resolveEntity(
  tx: ScopeTransaction,
  given: EntityRef,
  knownAt?: Instant,
  speaker: string | null = null,
): Term {
  return tx.naming(knownAt).entity(entityOf(given, selfOf({ speaker, about: tx.settings.about })));
}
