import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { dateIn } from "../../src/importers/dates.js";
import { temporaryFolder } from "../support/cli.js";
import { decisionRecord, found, jsonLines } from "./files.js";

const SEEDED = { seed: 7, numRuns: 100 };

const SAMPLES = {
  "a.csv":
    'date,note,subject,predicate,object,claims\n03/14/2025,"One,\ntwo.",,,,[]\n2025-04-02,,Edda,born_on,4 May 1990,\n',
  "a.jsonl": jsonLines(
    { text: "One.", date: 1741910400, speaker: "Edda" },
    { subject: "I", predicate: "likes", object: 7 },
  ),
  "b.jsonl": jsonLines({
    type: "user",
    uuid: "u",
    timestamp: "2025-03-14",
    message: { role: "user", content: ["Hi."] },
  }),
  "a.json": JSON.stringify([
    {
      current_node: "a",
      mapping: { a: { message: { author: { role: "user" }, content: { content_type: "text", parts: ["Hi."] } } } },
    },
  ]),
  "a.md": `---\ntitle: x\n---\n${decisionRecord("1. Queues", "2025-01-01", "Superseded by [2](0002.md)", "- One\n- Two")}`,
  "b.md": "# Log\n\n## 14 March 2025\nOne.\n\n## 2025-04-02: Review\nTwo.",
};

const PIECES = [...'"\n\r,;\t{}[]\\:#*-0/é\0', "null", "1e999", "\\ud800", "__proto__", "---\n", "9999-12-31", "0000"];
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(8), fc.constantFrom("", ...PIECES)), { maxLength: 6 });

test.each(Object.entries(SAMPLES))("a damaged %s gives notes or problems, and never throws", async (name, sample) => {
  const file = join(temporaryFolder(), name);
  const property = fc.asyncProperty(edits, async (edits) => {
    let text = sample;
    for (const [at, cut, piece] of edits) {
      const start = at % (text.length + 1);
      text = text.slice(0, start) + piece + text.slice(start + cut);
    }
    writeFileSync(file, text);
    expect((await found(file)).entries.filter(({ kind }) => kind !== "remark")).not.toEqual([]);
  });
  await fc.assert(property, SEEDED);
});

test("a line with values of any type is one note, one claim or one problem", async () => {
  const file = join(temporaryFolder(), "a.jsonl");
  const keys = "text date id scope source speaker claims subject predicate object validFrom confidence wait".split(" ");
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("born_on", "constructor", { toString: 1 }));
  const property = fc.asyncProperty(fc.dictionary(fc.constantFrom(...keys), value), async (row) => {
    writeFileSync(file, jsonLines({ text: "One." }, row));
    const { notes, claims, problems } = await found(file);
    expect(notes.length + claims.length + problems.length).toBe(2);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 400 });
});

test("any text comes back from a quoted cell as it went in", async () => {
  const file = join(temporaryFolder(), "a.csv");
  const text = fc.string({ unit: fc.constantFrom(...'a é",;\t\n|') }).map((text) => `(${text})`);
  const property = fc.asyncProperty(
    fc.array(text, { minLength: 1 }),
    fc.constantFrom(...",;\t"),
    async (texts, separator) => {
      const rows = texts.map((text, index) => `${index}${separator}"${text.replaceAll('"', '""')}"`);
      writeFileSync(file, [`id${separator}note`, ...rows].join("\n"));
      expect((await found(file)).notes.map(({ text }) => text)).toEqual(texts);
    },
  );
  await fc.assert(property, SEEDED);
});

test("whatever is taken for a date is one", () => {
  const word = fc.constantFrom(..."0 1 12 31 2025 9999 0000 - / . : T Z + May pm UTC BC".split(" "), " ");
  const property = fc.property(fc.array(word, { maxLength: 12 }), (words) => {
    expect(Date.parse(dateIn(words.join("")) ?? "2025")).not.toBeNaN();
  });
  fc.assert(property, { ...SEEDED, numRuns: 2000 });
});
