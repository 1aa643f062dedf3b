import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importFiles } from "../../src/importers/index.js";
import { newScope, objectsOf, open } from "../support/open.js";
import { readingBy, ScriptedModel, scripted } from "../support/scripted.js";
import { chatGptConversation, decisionRecord, fileWith, folderWith, jsonLines } from "./files.js";

const script = {
  "I live in Marrow.": "I | located in | Marrow",
  "No, I live in Vell.": "I | located in | Vell",
  "Marit works at Eskil.": "Marit | works at | Eskil",
};

async function setUp(model = scripted(script)) {
  const factline = await open({ model });
  const scope = newScope();
  const run = (path: string, options = {}) => importFiles(factline, path, { scope, ...options });
  return { factline, memory: factline.scope(scope), scope, run, model };
}

test("of two turns with one timestamp, the later corrects the earlier", async () => {
  const { memory, run } = await setUp();
  const turn = (text: string) => ({ text, speaker: "Edda", conversation: "c", eventTime: "2025-03-14" });
  await run(fileWith("a.jsonl", jsonLines(turn("I live in Marrow."), turn("No, I live in Vell."))));
  expect(await memory.current({ subject: "Edda" })).toMatchObject({ status: "ok", facts: [{ object: "Vell" }] });
});

test("an interrupted import goes on where it stopped, and reads no note twice", async () => {
  const interruption = new AbortController();
  const model = new ScriptedModel((prompt) => {
    if (model.prompts.length === 2) interruption.abort();
    return readingBy(script)(prompt);
  });
  const { memory, run } = await setUp(model);
  const file = fileWith("a.jsonl", jsonLines(...Object.keys(script).map((text) => ({ text, speaker: "Edda" }))));
  await expect(run(file, { signal: interruption.signal })).rejects.toMatchObject({ code: "aborted" });

  expect(await run(file)).toMatchObject({ duplicate: 1, read: 2, refused: 0 });
  expect(await run(file)).toMatchObject({ duplicate: 3, read: 0 });
  expect(model.prompts).toHaveLength(4);
  expect(objectsOf(await memory.current()).sort()).toEqual(["Eskil", "Vell"]);
});

test("with storeFirst all is stored, then embedded, then read, and a second run finishes the first", async () => {
  const { memory, run, model } = await setUp();
  const file = fileWith("a.jsonl", jsonLines(...Object.keys(script).map((text) => ({ text, speaker: "Edda" }))));
  const [steps, interruption] = [[], new AbortController()];
  const onProgress = ({ stage, done, total }) => {
    steps.push(`${stage} ${done}/${total}, ${model.prompts.length} read`);
    if (stage === "reading" && done === 1) interruption.abort();
  };
  const first = run(file, { storeFirst: true, onProgress, signal: interruption.signal });
  await expect(first).rejects.toMatchObject({ code: "aborted" });
  expect(steps).toEqual([
    "embedding 0/3, 0 read",
    "embedding 3/3, 0 read",
    "reading 0/3, 0 read",
    "reading 1/3, 1 read",
  ]);
  expect(await run(file, { storeFirst: true })).toMatchObject({ duplicate: 1, read: 2, pending: 0, claims: 2 });
  expect(objectsOf(await memory.current()).sort()).toEqual(["Eskil", "Vell"]);
});

const KEY = "sk-test-EXAMPLE0000aaaa1111bbbb2222";
const SECRET = `My staging API key is ${KEY}.`;

test("secrets are masked in chats and other memories, unless that is turned off", async () => {
  const folder = folderWith({
    "1-chatgpt.json": JSON.stringify([chatGptConversation("a", [[SECRET, 1741910400]], { title: "Keys" })]),
    "2-turns.jsonl": jsonLines({ role: "user", content: SECRET }),
    "3-memory.jsonl": jsonLines({ type: "entity", name: "default_user", entityType: "person", observations: [SECRET] }),
    "4-mem0.json": JSON.stringify({ results: [{ id: "1", memory: SECRET }] }),
    "5-own.md": SECRET,
  });
  const inTheClear = async (redact?: boolean) => {
    const { memory, run } = await setUp();
    await run(folder, { redact, wait: false });
    const { notes } = await memory.notes();
    expect(notes).toHaveLength(5);
    expect(notes.at(-1).metadata).toEqual({ title: "Keys" });
    return notes.filter(({ text }) => text.includes(KEY)).length;
  };
  expect([await inTheClear(), await inTheClear(false), await inTheClear(true)]).toEqual([1, 5, 0]);
});

test("turns that the first release imported are not stored again", async () => {
  const { memory, run } = await setUp();
  const marked = 'Enjoy \ue200entity\ue202["city","Lisbon"]\ue201 in spring.';
  const chats = [
    chatGptConversation(
      "a",
      [
        ["One.", 1741910400],
        [marked, 1741910460],
      ],
      { title: "Trips" },
    ),
    chatGptConversation("b", [["Two.", null]], { title: "Undated", update_time: 1700000000 }),
    chatGptConversation("c", [["Three.", 1741910520]], { title: "Retracted" }),
  ];
  const content = ["<recommended_plugins>x</recommended_plugins>", "Go on."];
  const log = jsonLines({ type: "response_item", timestamp: "2025-03-14", payload: { role: "user", content } });
  const folder = folderWith({ "conversations.json": JSON.stringify(chats), "rollout.jsonl": log });
  // As that release read these files.
  const stored = [
    ["3d3d1852ea2dd59cd7358195", "a", "One."],
    ["b2bac843ddb8a124c40fe69e", "a", "Enjoy  in spring."],
    ["69ce1d7808bde998f1f4608c", "b", "Two."],
    ["d4d19d129a6a8dbb52d043e0", "c", "Three."],
    ["dfa180a21adf480ae70e6fd1", "rollout", "<recommended_plugins>x</recommended_plugins>\n\nGo on."],
  ];
  for (const [noteId, conversation, text] of stored) await memory.remember({ noteId, conversation, text, wait: false });
  await memory.retract({ noteId: stored[3][0] });

  expect(await run(folder, { wait: false })).toMatchObject({ duplicate: 3, pending: 2, edited: 2 });
  expect((await memory.notes()).notes.map(({ text }) => text).sort()).toEqual([
    "Enjoy Lisbon in spring.",
    "Go on.",
    "One.",
    "Two.",
  ]);
  writeFileSync(
    join(folder, "conversations.json"),
    JSON.stringify(chats.map((chat) => ({ ...chat, title: "Renamed" }))),
  );
  expect(await run(folder, { wait: false })).toMatchObject({ duplicate: 5, pending: 0 });
});

test("a note that the model fails on is reported, kept, and read by the next run", async () => {
  const { run, model } = await setUp(new ScriptedModel(() => "Some prose."));
  const file = fileWith("a.csv", "note\nMarit works at Eskil.\n");
  expect(await run(file)).toMatchObject({ failed: 1, problems: [{ line: 2 }] });
  model.reply = readingBy(script);
  expect(await run(file)).toMatchObject({ failed: 0, read: 1, claims: 1 });
});

test("typed claims go in by batches, each row under an id of its own", async () => {
  const { memory, run, model } = await setUp();
  const rows = Array.from({ length: 520 }, (_, index) => `Person ${index},works_at,Firm ${index % 7},2025-01-01\n`);
  const header = "subject,predicate,object,date\n";
  const file = fileWith("a.csv", header + rows.join(""));
  const receipts = [];
  expect(await run(file, { onReceipt: (receipt) => receipts.push(receipt) })).toMatchObject({ read: 520, claims: 520 });
  expect(new Set(receipts.map(({ recordedAt }) => recordedAt)).size).toBe(2);

  await memory.retract({ noteId: receipts[3].noteId });
  writeFileSync(file, `${header}Person 1,works_at,Eskil,2025-06-01\n${rows.join("")}`);
  expect(await run(file)).toMatchObject({ read: 1, duplicate: 520 });
  expect(objectsOf(await memory.history({ subject: "Person 1" }))).toEqual(["Firm 1", "Eskil"]);
  expect((await memory.current({ subject: "Person 3" })).status).toBe("not_found");
  expect(model.prompts).toEqual([]);
});

test("a claim that the memory refuses costs only its row, and a later undated row wins", async () => {
  const { memory, run } = await setUp();
  const file = fileWith(
    "a.csv",
    "subject,predicate,object\nEdda,located_in,Marrow\nEdda,sibling_of,edda\nJoss,likes,fennel\nEdda,located_in,Vell\n",
  );
  expect(await run(file)).toMatchObject({ read: 3, refused: 1, problems: [{ line: 3 }] });
  expect(await memory.current({ subject: "Edda" })).toMatchObject({ status: "ok", facts: [{ object: "Vell" }] });
  appendFileSync(file, "Edda,located_in,Marrow\n");
  expect(await run(file)).toMatchObject({ read: 1, duplicate: 3 });
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["Marrow"]);
});

test("a changed row with an id is an edit, and ranks and scopes come from columns", async () => {
  const { factline, scope, run } = await setUp();
  const table = (plan: string) =>
    [
      "id,account,subject,predicate,object,source,date",
      `1,${scope}-a,Garrow,subscribes_to,${plan},billing system,2025-01-01`,
      `1,${scope}-b,Garrow,subscribes_to,Free,call,2025-01-01`,
      `2,${scope}-a,Garrow,subscribes_to,Basic,call,2025-02-01`,
    ].join("\n");
  const options = { columns: { scope: "account" }, ranks: { "billing system": "system_of_record" } };
  await run(fileWith("a.csv", table("Pluss")), options);
  expect(await run(fileWith("a.csv", table("Plus")), options)).toMatchObject({ read: 1, edited: 1, duplicate: 2 });
  expect(await factline.scope(`${scope}-a`).history()).toMatchObject({ facts: [{ object: "Plus" }] });
  expect(objectsOf(await factline.scope(`${scope}-b`).current())).toEqual(["Free"]);
});

test("assertEach and assert know each other's notes", async () => {
  const { memory } = await setUp();
  const claim = { subject: "Edda", predicate: "works_at", object: "Eskil" } as const;
  await memory.assert({ ...claim, noteId: "one" });
  const receipts = await memory.assertEach(["one", "two", "two"].map((noteId) => ({ ...claim, noteId })));
  expect(receipts.map(({ state }) => state)).toEqual(["duplicate", "read", "duplicate"]);
  expect(receipts[1].claims).toMatchObject([{ outcome: "corroborated" }]);
});

test("a superseded record ends at its successor's date, and none of its text is recalled", async () => {
  const { memory, run, model } = await setUp();
  const context = `${"Verrin handled the message queue well in trials. ".repeat(30)}Edda works at Eskil.`;
  const first = (status: string) =>
    decisionRecord("1. Queue", "2025-01-01", status, "The message queue is Verrin.", context);
  const folder = folderWith({ "0001-queue.md": first("Accepted") });
  const recalled = async (options = {}) => (await memory.recall("Which message queue do we use?", options)).context;
  await run(folder, { about: "Acme" });
  expect(await recalled()).toContain("Verrin");

  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  write("0001-queue.md", first("Superseded by [2](0002-queue.md)"));
  write("0002-queue.md", decisionRecord("2. Queue", "2025-06-01", "Accepted", "The message queue is Ombrel."));
  write("0003-cache.md", decisionRecord("3. Cache", "2025-07-01", "Pending", "The cache is Tessel."));
  expect(await run(folder, { about: "Acme" })).toMatchObject({ read: 3, edited: 1, claims: 2 });
  expect(await run(folder, { about: "Acme" })).toMatchObject({ read: 0, duplicate: 3 });

  expect((await memory.current()).facts).toMatchObject([
    { subject: "Acme", predicate: "decided", topic: "0002 queue", object: "Queue: The message queue is Ombrel." },
  ]);
  expect((await memory.history({ topic: "0001-queue" })).facts).toMatchObject([
    { validFrom: "2025-01-01T00:00:00.000Z", validTo: "2025-06-01T00:00:00.000Z" },
  ]);
  expect(await recalled()).toContain("Ombrel");
  expect(await recalled()).not.toContain("Verrin");
  expect(await recalled({ asOf: "2025-03-01" })).toContain("Verrin");
  expect(model.prompts).toEqual([]);
});

test("a pending record is recalled as pending, and gives no fact", async () => {
  const { memory, run } = await setUp();
  await run(fileWith("0003-cache.md", decisionRecord("3. Cache", "2025-07-01", "Pending", "The cache is Tessel.")));
  const { context, facts } = await memory.recall("Which cache do we use?");
  expect(context).toMatch(/decision record, pending.*Tessel/);
  expect(facts).toEqual([]);
});
