import neo4j from "neo4j-driver";
import { expect, test } from "vitest";
import { ownServer } from "../support/own-server.js";

const { uri, username, password } = ownServer().neo4j;

async function query(text: string, withPassword: string = password): Promise<unknown[]> {
  const driver = neo4j.driver(uri, neo4j.auth.basic(username, withPassword));
  try {
    return (await driver.executeQuery(text)).records.map((record) => record.toObject());
  } finally {
    await driver.close();
  }
}

test("a local Neo4j listens on loopback with telemetry off", async () => {
  const settings = await query(`
    SHOW SETTINGS YIELD name, value
    WHERE name IN ["client.allow_telemetry", "dbms.usage_report.enabled"] RETURN value`);
  expect(settings).toEqual([{ value: "false" }, { value: "false" }]);
  expect(new URL(uri).hostname).toBe("127.0.0.1");
});

test("a local Neo4j refuses the default password", async () => {
  await expect(query("RETURN 1", "neo4j")).rejects.toMatchObject({ code: "Neo.ClientError.Security.Unauthorized" });
});
