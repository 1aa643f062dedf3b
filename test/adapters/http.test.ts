import { request } from "node:http";
import { json } from "node:stream/consumers";
import { Validator } from "@langchain/core/utils/json_schema";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { checkAccess, MAX_BODY_BYTES } from "../../src/http/guards.js";
import { startServer } from "../../src/http/server.js";
import { CLI, commandLine } from "../support/cli.js";
import { newScope, objectsOf, open } from "../support/open.js";
import { readingBy, ScriptedModel, scripted } from "../support/scripted.js";

const script = {
  "Edda moved to Vell.": "Edda | located in | Vell",
  "We use Postgres.": "I | uses | Postgres",
};
const inMarrow = { subject: "Edda", predicate: "located_in", object: "Marrow", eventTime: "2025-03-01" };

/** With node:http, because `fetch` will not set Host. A body that is not text is sent as JSON. */
function send(url: string, { method = "GET", headers = {}, body = undefined } = {}) {
  return new Promise<{ status: number; headers; body }>((resolve, reject) => {
    request(url, { method, headers }, (response) =>
      json(response).then((body) => resolve({ status: response.statusCode, headers: response.headers, body }), reject),
    )
      .on("error", reject)
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
}

async function serve(options = {}, model = scripted(script)) {
  const factline = await open({ model });
  const { url, close } = await startServer(factline, { port: 0, ...options });
  onTestFinished(close);
  const scope = newScope();
  const base = `${url}/v1/scopes/${scope}`;
  return {
    factline,
    memory: factline.scope(scope),
    url,
    close,
    get: (path: string, headers = {}) => send(`${base}/${path}`, { headers }),
    post: (path: string, body?: unknown, more = {}) => send(`${base}/${path}`, { method: "POST", body, ...more }),
  };
}

const failure = (status: number, code: string, message: RegExp) => ({
  status,
  body: { error: { code, message: expect.stringMatching(message) } },
});

describe("routes", () => {
  test("POST and GET answer as the library does", async () => {
    const { get, post, memory, url } = await serve();
    await post("assert", [inMarrow]);
    const { body: receipt } = await post("remember", { text: "Edda moved to Vell.", eventTime: "2025-09-01" });
    expect(receipt.claims).toMatchObject([{ outcome: "accepted", reason: "replaces Marrow" }]);

    expect((await post("trace", { subject: "Edda" })).body).toEqual(await memory.trace({ subject: "Edda" }));
    expect(objectsOf((await get("current?subject=Edda&asOf=2025-06-01")).body)).toEqual(["Marrow"]);
    const { body: first } = await get("history?limit=1");
    const { body: second } = await get(`history?limit=1&cursor=${first.cursor}`);
    expect([...objectsOf(first), ...objectsOf(second)]).toEqual(["Marrow", "Vell"]);
    expect((await send(`${url}/v1/scopes`)).body.scopes).toContain(memory.scope);
    expect((await send(`${url}/health`)).body).toEqual({ status: "ok" });
  });

  test("an export can be restored into another scope", async () => {
    const { post, memory, url, factline } = await serve();
    await post("remember", { text: "Edda moved to Vell." });
    const exported = await fetch(`${url}/v1/scopes/${memory.scope}/export`);
    expect(exported.headers.get("content-type")).toBe("application/jsonl");
    const copy = factline.scope(newScope());
    const restored = await send(`${url}/v1/scopes/${copy.scope}/restore`, {
      method: "POST",
      body: await exported.text(),
    });
    expect(restored.body).toMatchObject({ notes: 1, claims: 1 });
    expect(objectsOf(await copy.current())).toEqual(["Vell"]);
  });

  test("a scope's id can be any text, and the query of a POST gives its options", async () => {
    const { url, factline } = await serve();
    const scope = `${newScope()}/é 100%?#`;
    const target = `${url}/v1/scopes/${encodeURIComponent(scope)}/remember?about=Acme&aliases=Acme+Ltd`;
    await send(target, { method: "POST", body: { text: "We use Postgres." } });
    expect(objectsOf(await factline.scope(scope).current({ subject: "Acme Ltd" }))).toEqual(["Postgres"]);
  });

  test("a server for one scope shows no other", async () => {
    const { get, url } = await serve({ scope: "only" });
    expect((await send(`${url}/v1/scopes`)).body).toEqual({ scopes: ["only"] });
    expect((await send(`${url}/v1/scopes/only/status`)).status).toBe(200);
    expect(await get("current")).toMatchObject(failure(404, "not_found", /^scope/));
  });

  test("errors are JSON, with the right status and the field that is wrong", async () => {
    const { get, post, memory } = await serve();
    const invalid = (message: RegExp) => failure(400, "invalid_input", message);
    expect(await post("remember", "{oops")).toMatchObject(invalid(/^body/));
    expect(await post("remember", "null")).toMatchObject(invalid(/expected object/));
    expect(await post("remember")).toMatchObject(invalid(/^text: is missing/));
    expect(await post("remember?wait=false", { text: "Hello." })).toMatchObject(invalid(/"wait"/));
    expect(await post("assert", { ...inMarrow, predicate: "adores" })).toMatchObject(invalid(/^predicate/));
    expect(await post("assert", [inMarrow, { ...inMarrow, validTo: "soon" }])).toMatchObject(invalid(/\[1]\.validTo/));
    expect(await get("current?limit=few")).toMatchObject(invalid(/^limit/));
    expect(await get("current?subject=a&subject=b")).toMatchObject(invalid(/^subject/));
    expect(await get("current?subjet=Edda")).toMatchObject(invalid(/subjet/));
    expect(await post("remember", { text: "a".repeat(200_001) })).toMatchObject(failure(413, "too_large", /^text/));
    expect(await get("dream")).toMatchObject(failure(404, "not_found", /openapi/));
    expect(await get("drop")).toMatchObject({ status: 405, headers: { allow: "POST" } });
    expect((await memory.status()).episodes).toBe(0);
  });

  test("the OpenAPI document names routes that answer, with their schemas", async () => {
    const { url, memory } = await serve();
    const { paths } = (await send(`${url}/openapi.json`)).body;
    const remember = paths["/v1/scopes/{scope}/remember"];
    expect(remember.get).toBeUndefined();
    expect(remember.post.requestBody.content["application/json"].schema.required).toEqual(["text"]);
    expect(paths["/v1/scopes/{scope}/current"].get.parameters).toContainEqual(
      expect.objectContaining({ name: "asOf", required: false }),
    );
    for (const [path, operations] of Object.entries(paths)) {
      for (const method of ["get", "post"].filter((method) => method in operations)) {
        const { status } = await fetch(url + path.replace("{scope}", memory.scope), { method });
        expect([200, 400], `${method} ${path}`).toContain(status);
      }
    }
  });

  test("answers fit the schemas that the document gives for them", async () => {
    const { url, post } = await serve();
    const { paths } = (await send(`${url}/openapi.json`)).body;
    const question = "Where does Edda live?";
    const calls = {
      assert: inMarrow,
      remember: { text: "Edda moved to Vell.", noteId: "move" },
      trace: { subject: "Edda" },
      recall: { question, audit: true },
      ask: { question },
      query: { from: "Edda", path: ["located_in"] },
      alias: { from: "Ed", to: "Edda" },
      status: {},
      retract: { noteId: "move" },
      erase: { entity: "Edda" },
    };
    for (const [name, given] of Object.entries(calls)) {
      const { schema } = paths[`/v1/scopes/{scope}/${name}`].post.responses[200].content["application/json"];
      const { status, body } = await post(name, given);
      expect({ status, errors: new Validator(schema, "2020-12").validate(body).errors }, name).toEqual({
        status: 200,
        errors: [],
      });
    }
  });
});

describe("guards", () => {
  test("an address that is not loopback needs a token", async () => {
    for (const host of ["0.0.0.0", "::", "", "192.0.2.1", "127.example.test"])
      await expect(checkAccess({ host })).rejects.toThrow(/FACTLINE_TOKEN/);
    for (const token of ["", "two words"])
      await expect(checkAccess({ host: "0.0.0.0", token })).rejects.toThrow(/^token/);
    await checkAccess({ host: "0.0.0.0", token: "s3cret" });
    await checkAccess({ host: "::1" });
  });

  test("the token guards the data, and not the page, the health route or the document", async () => {
    const { get, post, url, memory } = await serve({ token: "s3cret" });
    expect(await post("assert", inMarrow)).toMatchObject(failure(401, "unauthorized", /missing/));
    expect(await send(`${url}/v1/scopes`)).toMatchObject({ status: 401 });
    expect(await get("current", { authorization: "Bearer guess" })).toMatchObject(
      failure(401, "unauthorized", /wrong/),
    );
    expect((await get("current", { authorization: "Bearer s3cret" })).status).toBe(200);
    expect((await memory.status()).claims).toBe(0);
    for (const path of ["/", "/health", "/openapi.json"]) expect((await fetch(url + path)).status, path).toBe(200);
  });

  test("a strange Host or Origin is refused before anything is written", async () => {
    const { get, post, url, memory } = await serve({ allowedHosts: ["memory.test"] });
    const assertWith = (headers) => post("assert", inMarrow, { headers });
    expect(await assertWith({ host: "other.test" })).toMatchObject(failure(403, "forbidden", /^Host/));
    for (const origin of ["https://other.test", "null", "http://127.0.0.1:1"])
      expect(await assertWith({ origin })).toMatchObject(failure(403, "forbidden", /^Origin/));
    expect((await get("current", { "sec-fetch-site": "cross-site" })).status).toBe(403);
    expect((await memory.status()).claims).toBe(0);

    for (const headers of [{ origin: url }, { host: "localhost" }, { host: "memory.test" }])
      expect((await assertWith(headers)).status).toBe(200);
  });

  test("a body past the limit is refused, whether or not it declares its length", async () => {
    const { post } = await serve();
    const tooLarge = failure(413, "too_large", /^body/);
    const declared = { "content-length": MAX_BODY_BYTES + 1, connection: "close" };
    expect(await post("remember", "{}", { headers: declared })).toMatchObject(tooLarge);
    const chunked = { "transfer-encoding": "chunked" };
    expect(await post("remember", " ".repeat(MAX_BODY_BYTES + 1), { headers: chunked })).toMatchObject(tooLarge);
  });
});

describe("life cycle", () => {
  test("closing lets a request that is under way finish", async () => {
    let closed: Promise<void>;
    const model = new ScriptedModel((prompt) => {
      closed = close();
      return readingBy(script)(prompt);
    });
    const { post, close } = await serve({}, model);
    expect((await post("remember", { text: "Edda moved to Vell." })).body.state).toBe("read");
    await closed;
  });

  test("a port that is taken is named", async () => {
    const { factline, url } = await serve();
    await expect(startServer(factline, { port: Number(new URL(url).port) })).rejects.toThrow(/EADDRINUSE.*--port/);
  });

  test("factline serve reads notes that did not wait, and ends cleanly on SIGTERM", async () => {
    const { env, scope } = await commandLine(script);
    const server = execa(process.execPath, [...CLI, "serve", "--port", "0"], { env, reject: false });
    onTestFinished(() => void server.kill());
    const { value: line } = await server.iterable().next();
    const base = `${line.match(/http:\/\/127\.0\.0\.1:\d+/)[0]}/v1/scopes/${scope}`;

    const stored = await send(`${base}/remember`, {
      method: "POST",
      body: { text: "Edda moved to Vell.", wait: false },
    });
    expect(stored.body.state).toBe("pending");
    await vi.waitFor(async () => expect(objectsOf((await send(`${base}/current`)).body)).toEqual(["Vell"]), 30_000);
    process.kill(server.pid, "SIGTERM");
    expect(await server).toMatchObject({ exitCode: 0, stderr: "" });
  });
});

test("the query declares slots, and a wrong one is refused by its name", async () => {
  const { post } = await serve({}, scripted({ "I added Lintel.": "I | has attribute | Lintel # plugin" }));
  const rememberWith = (slot: object) =>
    post(`remember?topics=db&topics=${encodeURIComponent(JSON.stringify(slot))}`, { text: "I added Lintel." });
  expect(await rememberWith({ name: "plugin", predicate: "owns" })).toMatchObject(
    failure(400, "invalid_input", /"plugin".*owns takes no topic/),
  );
  const { body } = await rememberWith({ name: "plugin", predicate: "uses" });
  expect(body.claims).toMatchObject([{ predicate: "uses", topic: "plugin" }]);
});
