import { type Alias, type Instant, Naming } from "../timeline/index.js";
import { type AliasRow, aliasOf } from "./aliases.js";
import type { Connection, Parameters, Run } from "./connection.js";
import { cypher } from "./cypher.js";
import { datetime } from "./values.js";

export interface Profile {
  readonly about: string | null;
  readonly topics: readonly string[];
}

interface ScopeRow {
  clock: Instant | null;
  about: string | null;
  topics: string[] | null;
  aliases: AliasRow[];
}

/** A transaction that holds one scope's lock. Its queries all get `$scope`. */
export class ScopeTransaction {
  #aliases: readonly Alias[] = [];
  #naming = new Naming([]);

  constructor(
    readonly scope: string,
    /** In a write, its record time. In a read, the present, which is never before the last write. */
    readonly now: Instant,
    readonly profile: Profile,
    /** False until the scope's first write. */
    readonly exists: boolean,
    aliases: readonly Alias[],
    private readonly runUnscoped: Run,
  ) {
    this.aliases = aliases;
  }

  get aliases(): readonly Alias[] {
    return this.#aliases;
  }

  set aliases(aliases: readonly Alias[]) {
    this.#aliases = aliases;
    this.#naming = new Naming(aliases);
  }

  naming(knownAt?: Instant): Naming {
    return knownAt === undefined ? this.#naming : new Naming(this.#aliases, knownAt);
  }

  run<Row>(query: string, parameters?: Parameters): Promise<Row[]> {
    return this.runUnscoped<Row>(query, { ...parameters, scope: this.scope });
  }
}

/** The only way into a scope's data: under its lock. */
export class ScopeStore {
  constructor(
    private readonly connection: Connection,
    readonly scope: string,
    private readonly declared: Partial<Profile>,
    private readonly clock: () => Date,
  ) {}

  read<Result>(work: (tx: ScopeTransaction) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.connection.transaction(async (run) => {
      const [row] = await run<ScopeRow>(cypher("lock-to-read"), { scope: this.scope });
      const now = Math.max(this.clock().getTime(), row?.clock ?? Number.NEGATIVE_INFINITY);
      // A scope that does not exist has no lock to wait for, so it reads as empty even if its first write lands meanwhile.
      return work(this.#transaction(row, now, row ? run : async () => []));
    }, signal);
  }

  write<Result>(work: (tx: ScopeTransaction) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.connection.transaction(async (run) => {
      const [row] = await run<ScopeRow>(cypher("lock-to-write"), { scope: this.scope });
      const now = Math.max(this.clock().getTime(), (row?.clock ?? Number.NEGATIVE_INFINITY) + 1);
      const tx = this.#transaction(row, now, run);
      await tx.run(cypher("tick"), { clock: datetime(now), ...tx.profile });
      return work(tx);
    }, signal);
  }

  #transaction(row: ScopeRow | undefined, now: Instant, run: Run): ScopeTransaction {
    const profile = {
      about: this.declared.about ?? row?.about ?? null,
      topics: this.declared.topics ?? row?.topics ?? [],
    };
    return new ScopeTransaction(this.scope, now, profile, row !== undefined, row?.aliases.map(aliasOf) ?? [], run);
  }
}

const DROP_BATCH = 10_000;

/** Deletes a batch of the scope's nodes, and says whether any are left. */
export async function dropSome(tx: ScopeTransaction): Promise<boolean> {
  const [row] = await tx.run<{ deleted: number }>(cypher("drop-some"), { limit: DROP_BATCH });
  return row?.deleted === DROP_BATCH;
}

export async function scopeIds(connection: Connection, signal?: AbortSignal): Promise<string[]> {
  return (await connection.query<{ id: string }>(cypher("scopes"), {}, signal)).map(({ id }) => id);
}
