import neo4j, { type Driver, Neo4jError, type QueryResult } from "neo4j-driver";
import { throwIfAborted, untilAborted } from "../abort.js";
import { FactlineError, messageOf } from "../errors.js";
import type { Neo4jSettings } from "../settings.js";
import { plain } from "./values.js";

export type Parameters = Record<string, unknown>;
export type Run = <Row>(query: string, parameters?: Parameters) => Promise<Row[]>;

const TRANSACTION_TIMEOUT_MS = 120_000;

export class Connection {
  readonly #driver: Driver;

  constructor(private readonly settings: Neo4jSettings) {
    try {
      this.#driver = neo4j.driver(settings.uri, neo4j.auth.basic(settings.username, settings.password), {
        disableLosslessIntegers: true,
        telemetryDisabled: true,
        // Two tries, so that a stopped server is reported within five seconds.
        maxTransactionRetryTime: 700,
        connectionTimeout: 1800,
      });
    } catch (cause) {
      const message = `"${settings.uri}" is not a Neo4j address (${messageOf(cause)}). Set NEO4J_URI to one like bolt://127.0.0.1:7687.`;
      throw new FactlineError("invalid_input", message, { cause });
    }
  }

  /** One query in a transaction of its own. */
  query<Row>(query: string, parameters?: Parameters, signal?: AbortSignal): Promise<Row[]> {
    return this.transaction((run) => run<Row>(query, parameters), signal);
  }

  /** `work` runs again if the connection is lost, even during a commit that landed, so it must be idempotent. */
  transaction<Result>(work: (run: Run) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      const session = this.#driver.session({
        database: this.settings.database,
        bookmarkManager: this.#driver.executeQueryBookmarkManager,
      });
      try {
        return await session.executeWrite(
          async (transaction) => {
            const result = await work(async (query, parameters) => {
              throwIfAborted(signal);
              return rowsOf(await transaction.run(query, parameters));
            });
            throwIfAborted(signal);
            return result;
          },
          { timeout: TRANSACTION_TIMEOUT_MS },
        );
      } catch (error) {
        throw error instanceof Neo4jError ? this.#explain(error) : error;
      } finally {
        await session.close();
      }
    };
    return untilAborted(attempt(), signal);
  }

  close(): Promise<void> {
    return this.#driver.close();
  }

  #explain(cause: Neo4jError): FactlineError {
    const { uri, username } = this.settings;
    if (cause.code === neo4j.error.SERVICE_UNAVAILABLE || cause.code === neo4j.error.SESSION_EXPIRED) {
      const message = `Neo4j does not answer at ${uri}. Start it with \`factline up\`, or set NEO4J_URI to a server that is running.`;
      return new FactlineError("neo4j_unavailable", message, { cause });
    }
    if (cause.code.startsWith("Neo.ClientError.Security.")) {
      const message = `Neo4j at ${uri} refused the user "${username}": ${cause.message} Check NEO4J_USERNAME and NEO4J_PASSWORD.`;
      return new FactlineError("neo4j_unavailable", message, { cause });
    }
    return new FactlineError("neo4j_failed", `Neo4j at ${uri} reported ${cause.code}: ${cause.message}`, { cause });
  }
}

function rowsOf<Row>({ records }: QueryResult): Row[] {
  return records.map((record) => plain(record.toObject()) as Row);
}
