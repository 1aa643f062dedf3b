import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import getPort from "get-port";
import { expect, onTestFinished, test, vi } from "vitest";
import { Connection } from "../../src/graph/index.js";
import { newScope, objectsOf, open, openMemory, runCypher } from "../support/open.js";
import { ownServer } from "../support/own-server.js";
import { range } from "./support/results.js";

const neo4j = ownServer().neo4j;
const home = (object: string) => ({ subject: "Edda", predicate: "located_in", object }) as const;
const stopped = { code: "neo4j_unavailable", message: expect.stringContaining("Start it with `factline up`") };

/** A way to the test server that can be cut. */
async function relay() {
  const sockets: Socket[] = [];
  const server = createServer((client) => {
    const upstream = connect(Number(new URL(neo4j.uri).port), "127.0.0.1");
    for (const socket of [client, upstream]) sockets.push(socket.on("error", () => {}));
    client.pipe(upstream).pipe(client);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  const stop = () => {
    server.close();
    cut();
  };
  onTestFinished(stop);
  return { uri: `bolt://127.0.0.1:${(server.address() as AddressInfo).port}`, cut, stop };
}

test.each(["bolt", "neo4j"])("with Neo4j stopped, opening %s:// says how to start it", async (scheme) => {
  await expect(open({ neo4j: { ...neo4j, uri: `${scheme}://127.0.0.1:${await getPort()}` } })).rejects.toMatchObject(
    stopped,
  );
});

test("calls outlive a cut connection, and say how to start a server that has stopped", async () => {
  const { uri, cut, stop } = await relay();
  const memory = await openMemory({ neo4j: { ...neo4j, uri } });
  cut();
  await memory.assert(home("Vell"));
  cut();
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["Vell"]);
  stop();
  const calls = [memory.current(), memory.assert(home("Karn")), memory.remember({ text: "Hello." })];
  await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(stopped)));
});

test.each([
  [{ password: "not the password" }, "neo4j_unavailable", "NEO4J_PASSWORD"],
  [{ uri: "localhost" }, "invalid_input", "NEO4J_URI"],
  [{ database: "absent" }, "neo4j_unavailable", "NEO4J_DATABASE"],
])("%j is refused with the setting to check", async (settings, code, setting) => {
  await expect(open({ neo4j: { ...neo4j, ...settings } })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(setting),
  });
});

test("a call after `close` says so", async () => {
  const factline = await open();
  await factline.close();
  await expect(factline.scope(newScope()).current()).rejects.toMatchObject({
    name: "FactlineError",
    message: expect.stringMatching(/closed/),
  });
});

test("a routed neo4j:// address reads its own writes", async () => {
  const memory = await openMemory({ neo4j: { ...neo4j, uri: neo4j.uri.replace(/^bolt/, "neo4j") } });
  for (const town of ["Karn", "Pell"]) {
    await memory.assert(home(town));
    expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual([town]);
  }
});

test.each([
  ["Neo4j/4.4.40", false],
  ["Neo4j/5.9.0", false],
  ["Neo4j/5.25.1", false],
  ["Neo4j/5.27-aura", true],
  ["Neo4j/2025.01.0", true],
])("a server that calls itself %s is accepted: %s", async (agent, isAccepted) => {
  const spy = vi.spyOn(Connection.prototype, "serverAgent").mockResolvedValue(agent);
  onTestFinished(() => spy.mockRestore());
  if (isAccepted) await expect(open()).resolves.toBeDefined();
  else await expect(open()).rejects.toThrow(new RegExp(`${agent}.* 5\\.26 or later`));
});

test("a newer schema is refused", async () => {
  await open();
  const shift = (by: number) => runCypher(`MATCH (f:Factline) SET f.schemaVersion = f.schemaVersion + ${by}`);
  await shift(1);
  onTestFinished(async () => void (await shift(-1)));
  await expect(open()).rejects.toMatchObject({
    code: "schema_mismatch",
    message: expect.stringMatching(/Upgrade factline/),
  });
});

test("several connections can migrate at once", async () => {
  await open();
  const schema = () => runCypher("SHOW INDEXES YIELD name, state RETURN name, state ORDER BY name");
  const [before, record] = [await schema(), await runCypher("MATCH (f:Factline) RETURN f.schemaVersion")];
  for (const name of ["factline_scope", "factline_database"]) await runCypher(`DROP CONSTRAINT ${name}`);
  await runCypher("DROP INDEX factline_alias_scope");
  await runCypher("MATCH (f:Factline) SET f.schemaVersion = 0");

  await Promise.all(range(3).map(() => open()));
  expect(await schema()).toEqual(before);
  expect(await runCypher("MATCH (f:Factline) RETURN f.schemaVersion")).toEqual(record);
});
