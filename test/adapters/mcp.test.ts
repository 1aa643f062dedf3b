import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execa } from "execa";
import getPort from "get-port";
import { expect, onTestFinished, test } from "vitest";
import { CLI, commandLine } from "../support/cli.js";
import { objectsOf, open } from "../support/open.js";

const script = {
  "I live in Marrow.": "I | located in | Marrow",
  "I moved to Vell.": "I | located in | Vell",
  "I added Lintel.": "I | has attribute | Lintel # plugin",
  "Garrow is on Basic.": "Garrow | subscribes to | Basic",
};
const READS = ["ask", "current", "history", "profile", "recall", "related", "review", "status", "trace"];

/** The official client on `factline mcp`. Having listed the tools, it checks each result against its output schema. */
async function connect(flags: string[] = [], settings = {}, name = "test") {
  const { env, scope } = await commandLine(script, settings);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [...CLI, "mcp", ...flags],
    env,
    stderr: "pipe",
  });
  const stderr = text(transport.stderr);
  const client = new Client({ name, version: "1" });
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  onTestFinished(() => client.close());
  await client.connect(transport);
  const { tools } = await client.listTools();
  const call = async (name: string, given = {}) => {
    const { content, structuredContent, isError } = await client.callTool({ name: `memory_${name}`, arguments: given });
    return isError ? { error: content[0].text } : structuredContent;
  };
  return { call, client, faults, scope, stderr, tools };
}

test("each of the fifteen tools has its schemas and hints, and answers", async () => {
  const { call, client, faults, stderr, tools } = await connect(["--speaker", "Edda", "--source", "user_statement"]);
  const named = (hint: string, value = true) =>
    tools.flatMap(({ name, annotations }) => (annotations[hint] === value ? name.replace("memory_", "") : [])).sort();
  expect(named("readOnlyHint")).toEqual(READS);
  expect(named("readOnlyHint", false)).toEqual(["confirm", "consolidate", "forget", "pin", "remember", "unpin"]);
  expect(named("destructiveHint")).toEqual(["forget"]);
  expect(tools.map(({ outputSchema }) => outputSchema.type)).toEqual(Array(15).fill("object"));

  await call("remember", { text: "I live in Marrow.", eventTime: "2001-03-01" });
  const moved = await call("remember", { text: "I moved to Vell.", eventTime: "2002-09-01" });
  expect(moved.claims).toMatchObject([{ subject: "Edda", source: "user_statement", reason: "replaces Marrow" }]);
  expect(objectsOf(await call("recall", { question: "Where do I live?" }))).toEqual(["Vell"]);
  expect(await call("ask", { question: "Where do I live?" })).toMatchObject({
    values: ["Vell"],
    text: expect.stringContaining("Vell"),
  });
  expect(objectsOf(await call("current", { subject: "Edda", asOf: "2002-01-01" }))).toEqual(["Marrow"]);
  expect(objectsOf(await call("history", { subject: "Edda" }))).toEqual(["Marrow", "Vell"]);
  expect((await call("trace", { subject: "Edda" })).facts).toMatchObject([{ note: { text: "I moved to Vell." } }]);
  expect((await call("related", { name: "Edda", relation: "located_in" })).results).toMatchObject([{ name: "Vell" }]);

  expect((await call("forget", { noteId: moved.noteId })).claims).toMatchObject([{ object: "Vell" }]);
  const [, factId] = (await call("review")).text.match(/\[Marrow: fact (\w+)]/);
  expect(await call("consolidate", { dryRun: true })).toMatchObject({ dryRun: true, doubted: 1 });
  expect((await call("confirm", { factId })).claims).toMatchObject([{ object: "Marrow", outcome: "corroborated" }]);
  expect((await call("review")).total).toBe(0);
  expect(await call("pin", { factId })).toMatchObject({ pinned: true });
  expect(objectsOf(await call("profile"))).toEqual(["Marrow"]);
  expect(await call("unpin", { factId })).toMatchObject({ pinned: false });
  expect((await call("status")).facts).toMatchObject({ current: 1 });

  await client.close();
  expect({ faults, stderr: await stderr }).toEqual({ faults: [], stderr: "" });
});

test("the model keeps to its scope and rank, and is told what was wrong with a call", async () => {
  const { call, scope } = await connect();
  const memory = (await open()).scope(scope);
  const billed = { subject: "Garrow", predicate: "subscribes_to", object: "Plus", source: "system_of_record" } as const;
  const { noteId } = await memory.assert(billed);
  const note = { text: "Garrow is on Basic." };

  expect((await call("remember", { ...note, scope: "other" })).error).toMatch(/"scope"/);
  expect((await call("remember", { ...note, source: "system_of_record" })).error).toMatch(/"source"/);
  expect((await call("remember", { ...note, eventTime: "soon" })).error).toMatch(/eventTime.*ISO/);
  expect((await call("forget")).error).toMatch(/needs one of noteId and factId/);
  expect((await call("forget", { noteId })).error).toMatch(/may not retract/);
  expect((await call("remember", note)).claims).toMatchObject([{ outcome: "observed", source: "agent_inference" }]);
  expect(objectsOf(await memory.current())).toEqual(["Plus"]);
});

test("with the database down it still lists its tools, and a call says why it failed", async () => {
  const port = await getPort();
  const { call, tools } = await connect([], { NEO4J_URI: `bolt://127.0.0.1:${port}` });
  expect(tools).toHaveLength(15);
  expect((await call("status")).error).toContain(`127.0.0.1:${port}`);
});

test("with no scope it serves its folder's, and it ends when its client has gone", async () => {
  const { env } = await commandLine({}, { FACTLINE_SCOPE: "" });
  const left = await execa(process.execPath, [...CLI, "mcp"], { env, input: "", reject: false });
  expect(left).toMatchObject({ exitCode: 0, stdout: "", stderr: "" });
});

test("a client that shows its model the structured content gets the short text there, and nothing else", async () => {
  const { call, tools } = await connect([], {}, "claude-code");
  const claims = JSON.stringify([{ subject: "Edda", predicate: "located_in", object: "Vell", topic: null }]);
  expect(await call("remember", { text: "Edda moved.", claims, eventTime: "" })).toEqual({
    text: expect.stringMatching(/^<factline>.*accepted: Edda located_in Vell/s),
  });
  expect(JSON.stringify(tools.map(({ inputSchema }) => inputSchema))).not.toMatch(/anyOf|maxLength|maxItems|"type":\[/);
});

test("--slot declares a slot for the server's scope", async () => {
  const { call } = await connect(["--slot", '{"name":"plugin","predicate":"uses","values":"many"}']);
  const { claims } = await call("remember", { text: "I added Lintel." });
  expect(claims).toMatchObject([{ predicate: "uses", topic: "plugin", alongside: true }]);
});
