import neo4j, { type Driver, type ManagedTransaction, type QueryResult, type Session } from "neo4j-driver";
import { throwIfAborted, untilAborted } from "../abort.js";
import { FactlineError, messageOf } from "../errors.js";
import { KeyedLimit } from "../keyed-limit.js";
import type { Neo4jSettings } from "../settings.js";
import { traced } from "../tracing.js";
import { nameOfQuery } from "./cypher.js";
import { explain } from "./failures.js";
import { plain } from "./values.js";

export type Parameters = Record<string, unknown>;

/** The queries of one transaction. They run in the order in which they are given. */
export interface Channel {
  run<Row>(query: string, parameters?: Parameters): Promise<Row[]>;
  /** Does not wait for the server. If the query fails, so does the next `run`, or the transaction. */
  send(query: string, parameters?: Parameters): void;
}

type Runner = Pick<ManagedTransaction, "run">;

const TRANSACTION = { timeout: 120_000 };
/** Of the driver's 100. Calls that wait for a scope's lock each hold one, and must leave the rest to other scopes. */
const CONNECTIONS_PER_SCOPE = 8;
/** Three tries in all, so that a stopped server is reported within five seconds. A cluster keeps the driver's own
 * patience, which outlasts the election of a leader. */
const ONE_SERVER = { maxTransactionRetryTime: 700, connectionTimeout: 1800 };

export class Connection {
  readonly #driver: Driver;
  readonly #limit = new KeyedLimit(CONNECTIONS_PER_SCOPE);
  #agent: string | undefined;
  #isClosed = false;

  constructor(private readonly settings: Neo4jSettings) {
    try {
      this.#driver = neo4j.driver(settings.uri, neo4j.auth.basic(settings.username, settings.password), {
        disableLosslessIntegers: true,
        telemetryDisabled: true,
        fetchSize: -1,
        ...(!/^neo4j/i.test(settings.uri) && ONE_SERVER),
      });
    } catch (cause) {
      const message = `"${settings.uri}" is not a Neo4j address (${messageOf(cause)}). Set NEO4J_URI to one like bolt://127.0.0.1:7687.`;
      throw new FactlineError("invalid_input", message, { cause });
    }
  }

  /** What the server calls itself: "Neo4j/5.26.30". */
  async serverAgent(signal?: AbortSignal): Promise<string> {
    const { database } = this.settings;
    this.#agent ??= (await this.#call(() => this.#driver.getServerInfo({ database }), signal)).agent ?? "";
    return this.#agent;
  }

  /** One idempotent query in a transaction of its own, in one round trip. `scope` is the one whose lock it takes. */
  query<Row>(query: string, parameters?: Parameters, signal?: AbortSignal, scope?: string): Promise<Row[]> {
    const attempt = async (): Promise<Row[]> =>
      rowsOf(
        await this.#retrying(
          (session) => session.run(query, parameters, TRANSACTION),
          (transaction) => transaction.run(query, parameters),
        ),
      );
    return this.#call(() => traced("query", nameOfQuery(query), attempt), signal, scope);
  }

  /** `work` runs again if the connection is lost, even during a commit that landed, so it must be idempotent. */
  transaction<Result>(
    work: (channel: Channel) => Promise<Result>,
    signal?: AbortSignal,
    scope?: string,
  ): Promise<Result> {
    const managed = (transaction: Runner): Promise<Result> => pipelined(transaction, work, signal);
    const unmanaged = async (session: Session): Promise<Result> => {
      const transaction = session.beginTransaction(TRANSACTION);
      const [, result] = await Promise.all([transaction, managed(transaction)]);
      await transaction.commit();
      return result;
    };
    return this.#call(() => this.#retrying(unmanaged, managed), signal, scope);
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#driver.close();
  }

  #call<Result>(task: () => Promise<Result>, signal?: AbortSignal, scope?: string): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      throwIfAborted(signal);
      if (this.#isClosed) throw new FactlineError("invalid_input", "This Factline has been closed. Open another.");
      try {
        return await task();
      } catch (error) {
        throw explain(error, this.settings);
      }
    };
    return untilAborted(scope === undefined ? attempt() : this.#limit.pass(scope, attempt), signal);
  }

  /** The driver's managed transactions retry, but spend a round trip on BEGIN, so the first try is made without one. */
  async #retrying<Result>(
    first: (session: Session) => Promise<Result>,
    again: (transaction: Runner) => Promise<Result>,
  ): Promise<Result> {
    try {
      return await this.#inSession(first);
    } catch (error) {
      if (!neo4j.isRetryableError(error)) throw error;
      return this.#inSession((session) => session.executeWrite(again, TRANSACTION));
    }
  }

  async #inSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const session = this.#driver.session({
      database: this.settings.database,
      bookmarkManager: this.#driver.executeQueryBookmarkManager,
      notificationFilter: { minimumSeverityLevel: "OFF" },
    });
    try {
      return await work(session);
    } finally {
      await session.close();
    }
  }
}

async function pipelined<Result>(
  transaction: Runner,
  work: (channel: Channel) => Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  let sent: Promise<unknown> = Promise.resolve();
  const send = (query: string, parameters?: Parameters): Promise<QueryResult> => {
    throwIfAborted(signal);
    const own = traced("query", nameOfQuery(query), () => transaction.run(query, parameters));
    const reply = Promise.all([sent, own]).then(([, result]) => result);
    // Each reply fails with the first failure before it, and the last is always awaited.
    reply.catch(() => {});
    sent = reply;
    return reply;
  };
  const result = await work({ send, run: async (query, parameters) => rowsOf(await send(query, parameters)) });
  await sent;
  throwIfAborted(signal);
  return result;
}

function rowsOf<Row>({ records }: QueryResult): Row[] {
  return records.map((record) => plain(record.toObject()) as Row);
}
