import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../src/http/server.js";
import { createToken } from "../../src/http/tokens.js";
import { VERBS } from "../../src/verbs/index.js";
import { commandLine } from "../support/cli.js";
import { newScope, objectsOf, open } from "../support/open.js";

const onPlus = { subject: "Garrow", predicate: "subscribes_to", object: "Plus", eventTime: "2025-01-01" } as const;

async function tenants() {
  const [factline, cli] = [await open(), await commandLine()];
  const tokens = join(cli.env.FACTLINE_HOME, "tokens.json");
  const { url, close } = await startServer(factline, { port: 0, tokens, token: "master" });
  onTestFinished(close);
  const [own, other] = [factline.scope(newScope()), factline.scope(newScope())];
  await own.assert({ ...onPlus, source: "system_of_record", noteId: "invoice" });
  await other.assert(onPlus);
  const send = async (token: string, path: string, body?: unknown) => {
    const init =
      body === undefined ? {} : { method: "POST", body: Buffer.isBuffer(body) ? body : JSON.stringify(body) };
    const response = await fetch(`${url}/v1/${path}`, { ...init, headers: { authorization: `Bearer ${token}` } });
    return { status: response.status, text: await response.text() };
  };
  const tokenFor = async (given = {}) => (await createToken({ scopes: [own.scope], ...given }, tokens)).token;
  return { cli, own, other, send, tokenFor, tokens };
}

test("a token is made, listed and revoked by the command, and reaches its own scope alone", async () => {
  const { cli, own, other, send, tokens } = await tenants();
  const { token, id } = await cli.json("token", "create", own.scope, "--write", "--up-to", "system_of_record");
  expect(readFileSync(tokens, "utf8")).not.toContain(token);
  expect(JSON.parse((await send(token, "scopes")).text)).toEqual({ scopes: [own.scope] });
  expect((await send("master", "scopes")).text).toContain(other.scope);

  const refusals = [await send(token, `scopes/${other.scope}/export`), await send(token, "scopes/nowhere/export")];
  for (const verb of [...Object.keys(VERBS), "restore"])
    refusals.push(await send(token, `scopes/${other.scope}/${verb}`, {}));
  refusals.push(await send(token, "recall", { question: "Garrow", scopes: [own.scope, other.scope] }));
  expect([...new Set(refusals.map(({ status, text }) => `${status} ${text}`))]).toEqual([
    expect.stringMatching(/^403 /),
  ]);
  expect((await send(token, "recall", { question: "Garrow", scopes: [own.scope] })).text).toContain("Plus");
  expect(await send(token, `scopes/${own.scope}/remember`, Buffer.from('{"text":"Zoë"}', "latin1"))).toMatchObject({
    status: 400,
    text: expect.stringContaining("UTF-8"),
  });

  await cli.json("token", "revoke", id);
  expect(await cli.json("token", "list")).toMatchObject([{ id, revokedAt: expect.any(String) }]);
  expect((await send(token, `scopes/${own.scope}/drop`, {})).status).toBe(401);
  expect([objectsOf(await own.current()), objectsOf(await other.current())]).toEqual([["Plus"], ["Plus"]]);
});

test("a token that only reads changes nothing, and one with a rank can neither write nor undo a higher", async () => {
  const { own, send, tokenFor } = await tenants();
  const [reader, user, agent] = [
    await tokenFor(),
    await tokenFor({ write: true }),
    await tokenFor({ write: true, upTo: "agent_inference" }),
  ];
  const statusOf = async (token: string, verb: string, body: unknown) =>
    (await send(token, `scopes/${own.scope}/${verb}`, body)).status;
  const writes = Object.keys(VERBS).filter((name) => VERBS[name].effect !== "reads");
  for (const verb of [...writes, "restore", "current?about=Garrow&aliases=G"])
    expect(await statusOf(reader, verb, {}), verb).toBe(403);
  expect(await statusOf(reader, "current", {})).toBe(200);
  expect(JSON.parse((await send(reader, "access")).text)).toMatchObject({ write: false });

  const ranked = { ...onPlus, object: "Basic", source: "system_of_record" };
  for (const [verb, body] of [
    ["assert", ranked],
    ["assertEach", [onPlus, ranked]],
    ["remember", { text: "Basic.", claims: [ranked] }],
    ["remember", { text: "Basic.", noteId: "invoice" }],
    ["erase", { noteId: "invoice" }],
    ["erase", { entity: "Garrow" }],
    ["drop", {}],
  ] as const)
    expect(await statusOf(user, verb, body), verb).toBe(403);
  expect(await statusOf(user, "retract", { noteId: "invoice", upTo: "system_of_record" })).toBe(400);
  expect(await statusOf(agent, "assertEach", [{ ...onPlus, subject: "Pell" }])).toBe(200);
  expect((await own.current()).facts.map(({ source }) => source).sort()).toEqual([
    "agent_inference",
    "system_of_record",
  ]);
});
