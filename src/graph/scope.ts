import type { SlotSpec } from "../../predicates/index.js";
import { Slots } from "../english/slots.js";
import { type Alias, type Instant, Naming } from "../timeline/index.js";
import type { Channel, Connection, Parameters } from "./connection.js";
import { cypher } from "./cypher.js";

export interface ScopeSettings {
  readonly about: string | null;
  /** The names of all the slots that it declares. */
  readonly topics: readonly string[];
  /** Those of them that it describes in full. */
  readonly slots: readonly SlotSpec[];
}

const CATALOGUE = new Slots();

/** The settings as the scope's node stores them. */
export function rowOfSettings({ about, topics, slots }: ScopeSettings): Parameters {
  return { about, topics, slots: slots.length > 0 ? JSON.stringify(slots) : null };
}

export interface ScopeChannel extends Channel {
  /** The values of a query that returns one column. */
  list<Item>(query: string, parameters?: Parameters): Promise<Item[]>;
}

/** A transaction that holds one scope's lock. Its queries all get `$scope`, and only read. */
export class ScopeTransaction {
  #aliases: readonly Alias[] = [];
  #naming = new Naming([]);
  #slots: Slots | undefined;
  /** How often something has been erased from the scope. */
  erasures = 0;

  constructor(
    readonly scope: string,
    /** In a write, its record time. In a read, the present, which is never before the last write. */
    readonly now: Instant,
    readonly settings: ScopeSettings,
    /** False until the scope's first write. */
    readonly exists: boolean,
    aliases: readonly Alias[],
    protected readonly channel: ScopeChannel,
  ) {
    this.replaceAliases(aliases);
  }

  get slots(): Slots {
    const { topics, slots } = this.settings;
    this.#slots ??= topics.length > 0 ? new Slots(topics, slots) : CATALOGUE;
    return this.#slots;
  }

  get aliases(): readonly Alias[] {
    return this.#aliases;
  }

  protected replaceAliases(aliases: readonly Alias[]): void {
    this.#aliases = aliases;
    this.#naming = new Naming(aliases);
  }

  naming(knownAt?: Instant): Naming {
    return knownAt === undefined ? this.#naming : new Naming(this.#aliases, knownAt);
  }

  run<Row>(query: string, parameters?: Parameters): Promise<Row[]> {
    return this.channel.run<Row>(query, { ...parameters, scope: this.scope });
  }

  list<Item>(query: string, parameters?: Parameters): Promise<Item[]> {
    return this.channel.list<Item>(query, { ...parameters, scope: this.scope });
  }
}

/** Every function that changes the graph takes one of these, so a `read` cannot call it. */
export class WriteTransaction extends ScopeTransaction {
  /** An earlier try at this work failed, and may yet have been committed. */
  isRetry = false;

  /** The event time of a note that gives none. */
  eventTime = this.now;
  /** The scope's new record time and settings, until a statement has carried them to its node. */
  tick: Parameters | undefined;

  override replaceAliases(aliases: readonly Alias[]): void {
    super.replaceAliases(aliases);
  }

  /** The `$tick` of a statement that has the tick fragment, and so spares a statement of its own. */
  takeTick(): Parameters {
    const { tick = {} } = this;
    this.tick = undefined;
    return tick;
  }

  sendTick(): void {
    if (this.tick) this.send(cypher("tick"), { tick: this.takeTick() });
  }

  write<Row>(query: string, parameters?: Parameters): Promise<Row[]> {
    this.sendTick();
    return this.run(query, parameters);
  }

  send(query: string, parameters?: Parameters): void {
    this.sendTick();
    this.channel.send(query, { ...parameters, scope: this.scope });
  }
}

/** A statement that is sent with the lock of a write. `read` takes its one value. */
export interface FirstStatement<Value> {
  readonly query: string;
  readonly parameters: Parameters;
  read(first: unknown): Value;
}

const DROP_BATCH = 10_000;

/** Deletes a batch of the scope's nodes, and says whether any are left. */
export async function dropSome(tx: WriteTransaction): Promise<boolean> {
  const [row] = await tx.write<{ deleted: number }>(cypher("drop-some"), { limit: DROP_BATCH });
  return row?.deleted === DROP_BATCH;
}

export async function scopeIds(connection: Connection, signal?: AbortSignal): Promise<string[]> {
  return (await connection.query<{ id: string }>(cypher("scopes"), {}, signal)).map(({ id }) => id);
}
