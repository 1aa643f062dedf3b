import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PREDICATE_NAMES } from "../../predicates/index.js";
import { FactlineError } from "../errors.js";
import type { Connection } from "./connection.js";
import { CHALLENGER, CYPHER_FOLDER, cypher, readCypher, typeOf } from "./cypher.js";
import { assertSupported } from "./release.js";

export interface DatabaseRecord {
  schemaVersion: number;
  embedder: string | null;
  dimensions: number | null;
}

const SCHEMA_ATTEMPTS = 8;

export async function databaseRecord(connection: Connection, signal?: AbortSignal): Promise<DatabaseRecord> {
  const [record] = await connection.query<DatabaseRecord>(cypher("database"), {}, signal);
  return record ?? { schemaVersion: 0, embedder: null, dimensions: null };
}

/** Every statement of a migration is idempotent, so two processes may run this at once, and a crash may cut it short. */
export async function migrate(connection: Connection, signal?: AbortSignal): Promise<void> {
  await assertSupported(connection, signal);
  const migrations = readdirSync(CYPHER_FOLDER)
    .filter((file) => /^\d{3}-.*\.cypher$/.test(file))
    .sort();
  const { schemaVersion } = await databaseRecord(connection, signal);
  if (schemaVersion > migrations.length) {
    throw new FactlineError(
      "schema_mismatch",
      `The database has schema version ${schemaVersion}, and this factline knows versions up to ${migrations.length}. Upgrade factline.`,
    );
  }
  for (const file of migrations.slice(schemaVersion)) {
    for (const statement of statementsOf(file)) await changeSchema(connection, statement, signal);
    await connection.query("CALL db.awaitIndexes()", {}, signal);
    await connection.query(cypher("record-schema-version"), { version: Number.parseInt(file, 10) }, signal);
  }
}

/** `IF NOT EXISTS` still fails when another process creates the same index at that moment; the next try finds it there. */
export async function changeSchema(connection: Connection, statement: string, signal?: AbortSignal): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await connection.query(statement, {}, signal);
      return;
    } catch (error) {
      if (attempt === SCHEMA_ATTEMPTS || !(error instanceof FactlineError) || error.code !== "neo4j_failed")
        throw error;
      await sleep(attempt * 100);
    }
  }
}

function statementsOf(file: string): string[] {
  const types = [...PREDICATE_NAMES.map(typeOf), CHALLENGER];
  return readCypher(file)
    .split(/;\s*$/m)
    .filter((statement) => statement.trim())
    .flatMap((statement) =>
      statement.includes("{{type}}") ? types.map((type) => statement.replaceAll("{{type}}", type)) : [statement],
    );
}
