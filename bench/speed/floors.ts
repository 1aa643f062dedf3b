import neo4j from "neo4j-driver";
import type { Neo4jSettings } from "../../src/settings.js";

export interface Counts {
  readonly nodes: number;
  readonly edges: number;
}

/** The least that the server can be asked to do, through the driver alone. */
export class Floors {
  readonly #driver;

  constructor(private readonly settings: Neo4jSettings) {
    const { uri, username, password } = settings;
    const config = { disableLosslessIntegers: true, telemetryDisabled: true };
    this.#driver = neo4j.driver(uri, neo4j.auth.basic(username, password), config);
  }

  /** One auto-commit statement, as a look-up is. */
  readonly read = async (): Promise<unknown> => {
    const session = this.#driver.session({ database: this.settings.database });
    return session.run("RETURN 1").finally(() => session.close());
  };
  /** One statement in a transaction, as a write is several. */
  readonly write = (): Promise<unknown> => this.#run("CREATE (:Floor)");

  /** Creates that many nodes and edges, each with one property and no index. */
  bulk({ nodes, edges }: Counts): Promise<unknown> {
    const numbers = (length: number): number[] => Array.from({ length }, (_, index) => index);
    return this.#run(
      `UNWIND $nodes AS id CREATE (n:Floor {id: id})
       WITH collect(n) AS made
       UNWIND $edges AS id WITH id, made[toInteger(id) % size(made)] AS a, made[toInteger(id + 1) % size(made)] AS b
       CREATE (a)-[:FLOOR {id: id}]->(b)`,
      { nodes: numbers(nodes), edges: numbers(edges) },
    );
  }

  async counts(): Promise<Counts> {
    const [row] = await this.#run("RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS edges");
    return row as unknown as Counts;
  }

  close(): Promise<void> {
    return this.#driver.close();
  }

  async #run(query: string, parameters = {}): Promise<Record<string, unknown>[]> {
    const { records } = await this.#driver.executeQuery(query, parameters, { database: this.settings.database });
    return records.map((record) => record.toObject());
  }
}
