import { isDeepStrictEqual } from "node:util";
import { BEGINNING, type Instant } from "../timeline/index.js";
import { type AliasRow, aliasOf } from "./aliases.js";
import type { Channel, Connection, Parameters } from "./connection.js";
import { cypher, withLock } from "./cypher.js";
import {
  type FirstStatement,
  rowOfSettings,
  type ScopeChannel,
  type ScopeSettings,
  type ScopeTransaction,
  WriteTransaction,
} from "./scope.js";
import { datetime } from "./values.js";

/** What the scope's node says, which every transaction needs before its first query. */
interface Header {
  readonly clock: Instant | null;
  readonly about: string | null;
  readonly topics: string[] | null;
  /** In JSON. */
  readonly slots: string | null;
  readonly erasures: number | null;
  readonly aliases: AliasRow[];
}

type Work<Result> = (tx: ScopeTransaction) => Promise<Result>;

type Change<Result> = (tx: WriteTransaction) => Promise<Result>;

const BLANK: Header = { clock: null, about: null, topics: null, slots: null, erasures: null, aliases: [] };
const EMPTY: Channel = { run: async () => [], send: () => {} };
const SPOILT = new Error("The quick read must be made again under the lock.");

/** The only way into a scope's data: under its lock. */
export class ScopeStore {
  /** Only ever a guess, which each quick read checks. */
  #lastHeader = BLANK;

  constructor(
    private readonly connection: Connection,
    readonly scope: string,
    private readonly declared: Partial<ScopeSettings>,
    private readonly clock: () => Date,
  ) {}

  read<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    return this.update(work, signal);
  }

  /** Changes what is no part of the log, such as a lease or an edge, and so leaves the record clock alone. */
  update<Result>(work: Change<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#locked(cypher("lock-to-read"), {}, signal, (header, channel) =>
      // A scope that does not exist has no lock to wait for, so it reads as empty even if its first write lands meanwhile.
      work(this.#transaction(header, this.#after(header?.clock, 0), listing(header ? channel : EMPTY))),
    );
  }

  write<Result, First = undefined>(
    work: (tx: WriteTransaction, first: First) => Promise<Result>,
    signal?: AbortSignal,
    first?: FirstStatement<First>,
  ): Promise<Result> {
    let tries = 0;
    const lock = first ? withLock(first.query, "with-write-lock") : cypher("lock-to-write");
    return this.#locked(lock, first?.parameters ?? {}, signal, async (header, channel, value) => {
      const tx = this.#transaction(header, this.#after(header?.clock, 1), listing(channel));
      tx.isRetry = tries++ > 0;
      tx.tick = { clock: datetime(tx.now), ...rowOfSettings(tx.settings) };
      const result = await work(tx, first?.read(value) as First);
      tx.sendTick();
      return result;
    });
  }

  /** The same as `read`, but in one round trip a query if the work only calls `list`. The work may run more than once. */
  async quickRead<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    const guess = this.#lastHeader;
    let done = await this.#guessing(guess, work, signal);
    if (!done && this.#lastHeader !== guess) done = await this.#guessing(this.#lastHeader, work, signal);
    return done ? done.result : this.read(work, signal);
  }

  /**
   * Starts the work on a guess at the header. Each query takes the lock by itself and brings the true header: if the
   * guess was right and the clock has not moved, the queries saw one state. If not, there is no result.
   */
  async #guessing<Result>(
    guess: Header,
    work: Work<Result>,
    signal?: AbortSignal,
  ): Promise<{ result: Result } | undefined> {
    const now = this.#after(null, 0);
    const seen: { clock?: Instant | null; hasAsked?: true; isSpoilt?: true } = {};
    const spoil = (): never => {
      seen.isSpoilt = true;
      throw SPOILT;
    };
    const list = async <Item>(query: string, parameters?: Parameters): Promise<Item[]> => {
      seen.hasAsked = true;
      type Row = { header: Header; items: Item[] };
      const [row] = await this.connection.query<Row>(withLock(query), parameters, signal, this.scope);
      if (!row) return spoil();
      const { clock } = row.header;
      seen.clock ??= clock;
      const isRight = isDeepStrictEqual(row.header, { ...guess, clock });
      if (!isRight) this.#lastHeader = row.header;
      return isRight && clock === seen.clock && (clock ?? now) <= now ? row.items : spoil();
    };
    try {
      const result = await work(this.#transaction(guess, now, { list, run: spoil, send: spoil }));
      if (seen.hasAsked && !seen.isSpoilt) return { result };
    } catch (error) {
      if (seen.hasAsked && !seen.isSpoilt) throw error;
    }
    return undefined;
  }

  #locked<Result>(
    lock: string,
    parameters: Parameters,
    signal: AbortSignal | undefined,
    work: (header: Header | undefined, channel: Channel, first: unknown) => Promise<Result>,
  ): Promise<Result> {
    const { scope } = this;
    const locking = async (channel: Channel): Promise<Result> => {
      const [row] = await channel.run<{ header: Header; first?: unknown }>(lock, { ...parameters, scope });
      this.#lastHeader = row?.header ?? BLANK;
      return work(row?.header, channel, row?.first);
    };
    return this.connection.transaction(locking, signal, scope);
  }

  /** The present, but no sooner than `gap` after the scope's last write. */
  #after(lastWrite: Instant | null | undefined, gap: number): Instant {
    return Math.max(this.clock().getTime(), (lastWrite ?? BEGINNING) + gap);
  }

  #transaction(header: Header | undefined, now: Instant, channel: ScopeChannel): WriteTransaction {
    const settings = {
      about: this.declared.about ?? header?.about ?? null,
      topics: this.declared.topics ?? header?.topics ?? [],
      slots: this.declared.slots ?? JSON.parse(header?.slots ?? "[]"),
    };
    const aliases = header?.aliases.map(aliasOf) ?? [];
    const tx = new WriteTransaction(this.scope, now, settings, header !== undefined, aliases, channel);
    tx.erasures = header?.erasures ?? 0;
    return tx;
  }
}

function listing(channel: Channel): ScopeChannel {
  const list = async <Item>(query: string, parameters?: Parameters): Promise<Item[]> =>
    (await channel.run<Record<string, Item>>(query, parameters)).map((row) => Object.values(row)[0] as Item);
  return { ...channel, list };
}
