import { expect, test } from "vitest";
import { jsonLines, read } from "./files.js";

const CLEAN =
  'date,note,speaker\n2025-03-14,"Edda moved to Vell, at last.",Joss\n2025-04-02,Marit works at Eskil.,Edda\n';

const SPELLINGS = {
  semicolons: "date;note;speaker\n2025-03-14;Edda moved to Vell, at last.;Joss\n2025-04-02;Marit works at Eskil.;Edda",
  tabs: "date\tnote\tspeaker\n2025-03-14\tEdda moved to Vell, at last.\tJoss\n2025-04-02\tMarit works at Eskil.\tEdda",
  "a byte-order mark and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
  "other headers": CLEAN.replace("date,note,speaker", "Created At, NOTES ,Author"),
  "empty rows": CLEAN.replaceAll("\n", "\n\n,,\n"),
  "a title that is also a header's name": `Notes,,\nExported 5 May 2025\n\n${CLEAN}`,
  "a header that comes again": CLEAN.replace("2025-04-02", "date,note,speaker\n2025-04-02"),
  "dates in words": CLEAN.replace("2025-03-14", '"March 14, 2025"').replace("2025-04-02", "2-Apr-2025"),
  "day-first dates that one of them proves": CLEAN.replace("2025-03-14", "14/03/2025").replace("2025-04-02", "2/4/25"),
};

test.each(Object.entries(SPELLINGS))("a table with %s gives the notes and ids of a clean one", async (_, content) => {
  const [clean, other] = [await read("a.csv", CLEAN), await read("b.csv", content)];
  expect(clean.notes).toMatchObject([
    { text: "Edda moved to Vell, at last.", eventTime: "2025-03-14T00:00:00.000Z", speaker: "Joss" },
    { text: "Marit works at Eskil.", eventTime: "2025-04-02T00:00:00.000Z", speaker: "Edda" },
  ]);
  expect(other).toMatchObject({ notes: clean.notes, problems: [] });
});

test("a table of one column keeps its commas", async () => {
  expect((await read("a.csv", "note\nFirst, a note.\n")).notes).toMatchObject([{ text: "First, a note." }]);
});

test("a date that could be read two ways names the flag, unless the file proves one order", async () => {
  const table = "date,note\n03/04/2025,One.\n05/05/2025,Two.\n";
  const monthsOf = ({ notes }) => notes.map(({ eventTime }) => eventTime.slice(5, 7));
  expect((await read("a.csv", table)).problems).toEqual([expect.stringMatching(/^2: .*03\/04\/2025.*--date-order/)]);
  expect(monthsOf(await read("a.csv", table, { dateOrder: "dmy" }))).toEqual(["04", "05"]);
  expect(monthsOf(await read("a.csv", `${table}06/13/2025,Three.`))).toEqual(["03", "05", "06"]);
  expect((await read("a.csv", `${table}06/13/2025,Three.\n13/06/2025,Four.`)).problems).toHaveLength(1);
});

test("a bad row is reported with its line, and costs no other", async () => {
  const { notes, problems } = await read(
    "a.csv",
    [
      "date,note",
      '2025-01-01,"Two',
      'lines, and a ""quote""."',
      '2025-01-02,"Never closed.',
      "2025-01-03,After it.",
      '2025-01-04,"Quoted."',
      "2025-02-30,No such day.",
      "2025-01-05,A comma, bare.",
      '2025-01-06,Nails of 5".',
      '2025-01-07,"Open at the end.',
      "2025-01-08,Last.",
    ].join("\n"),
  );
  expect(notes.map(({ text }) => text)).toEqual([
    'Two\nlines, and a "quote".',
    "After it.",
    "Quoted.",
    'Nails of 5".',
    "Last.",
  ]);
  expect(problems).toEqual(
    [/^4: A quote/, /^7: eventTime/, /^8: It has 3 cells/, /^10: A quote/].map((start) => expect.stringMatching(start)),
  );
});

test("columns can be named, and one of them can give the scope", async () => {
  const table = "Account,Remarks,note\nnorth,First.,x\nsouth,Second.,y\n,Third.,z\n";
  const { entries, problems, warnings } = await read("a.csv", table, {
    columns: { text: "remarks", scope: "account" },
  });
  expect(entries.filter(({ note }) => note)).toMatchObject([
    { scope: "north", note: { text: "First." } },
    { scope: "south", note: { text: "Second." } },
  ]);
  expect(problems).toEqual(['4: scope: "account" is empty.']);
  expect(warnings).toEqual([expect.stringContaining('"note" is left out')]);
  expect((await read("a.csv", table, { columns: { scope: "customer" } })).problems[0]).toMatch(/no column "customer"/);
  expect((await read("a.csv", "name,plan\nAcme,Gold\n")).problems[0]).toMatch(/"name", "plan".*--column text=/);
});

test("an origin gets the rank that it is given", async () => {
  const table = "note,source\nOne.,Billing System\nTwo.,Agent inference\nThree.,gossip\n";
  const { notes, warnings } = await read("a.csv", table, { ranks: { "billing system": "system_of_record" } });
  expect(notes.map(({ source, origin }) => [source, origin])).toEqual([
    ["system_of_record", "Billing System"],
    ["agent_inference", undefined],
    [undefined, "gossip"],
  ]);
  expect(warnings).toEqual([expect.stringMatching(/"gossip".*--rank/)]);
});

test("typed claims come from a table as from JSON Lines", async () => {
  const table = await read(
    "a.csv",
    "Subject,Predicate,Object,Topic,Valid From,Ongoing\nEdda,WORKS AT,Eskil,,2019,yes\nEdda,born_on,4 March 1990,,,\nAcme,has_attribute,12,seats,,\nEdda,adores,Joss,,,",
  );
  const lines = await read(
    "a.jsonl",
    jsonLines(
      { subject: "Edda", predicate: "works_at", object: "Eskil", validFrom: 2019, ongoing: true },
      { subject: "Edda", predicate: "born_on", object: "1990-03-04" },
      { subject: "Acme", predicate: "has_attribute", object: 12, topic: "seats" },
    ),
  );
  expect(table.claims).toMatchObject([
    { predicate: "works_at", validFrom: "2019-01-01", precision: "year", ongoing: true },
    { object: "1990-03-04" },
    { object: "12", topic: "seats" },
  ]);
  expect(lines.claims).toEqual(table.claims);
  expect(table.problems).toEqual([expect.stringMatching(/^5: predicate: "adores"/)]);
});

test("one column of a wide table can be made into claims", async () => {
  const options = { columns: { subject: "name", object: "plan" }, predicate: "subscribes_to" } as const;
  expect((await read("a.csv", "name,plan\nAcme,Gold\n", options)).claims).toMatchObject([
    { subject: "Acme", predicate: "subscribes_to", object: "Gold" },
  ]);
});

test("the subject of an email is no claim", async () => {
  const { notes } = await read("a.csv", "subject,body\nLunch,Edda likes fennel.\n");
  expect(notes).toEqual([{ text: "Edda likes fennel.", noteId: expect.any(String) }]);
});

test("an id is not used for two notes, and an undated note can be said again", async () => {
  const { problems } = await read("a.csv", "id,note\n1,One.\n1,One.\n1,Another.\n");
  expect(problems).toEqual([expect.stringMatching(/^4: noteId: "1"/)]);
  const idsOf = async (table: string) => new Set((await read("a.csv", table)).notes.map(({ noteId }) => noteId)).size;
  expect(await idsOf("note\nIn Vell.\nIn Marrow.\nIn Vell.\n")).toBe(3);
  expect(await idsOf("date,note\n2025-01-01,In Vell.\n2025-01-01,In Vell.\n")).toBe(1);
});

test("a JSON array is read item by item", async () => {
  const json = '[\n {"text": "A } and a \\" in it."},\n {"text": oops},\n 7,\n {"text":\n "Last."}\n]';
  const { entries, problems } = await read("a.json", json);
  expect(entries.filter(({ note }) => note)).toMatchObject([
    { line: 2, note: { text: 'A } and a " in it.' } },
    { line: 5, note: { text: "Last." } },
  ]);
  expect(problems).toEqual(
    [/^3: It is not valid JSON/, /^4: It is not an object/].map((start) => expect.stringMatching(start)),
  );
  expect((await read("a.json", '[{"text": "One."},')).problems).toEqual([expect.stringContaining("cut short")]);
});

test("a JSON array is read as one even if its file is called .jsonl", async () => {
  expect((await read("a.jsonl", '[\n {\n  "text": "One."\n }\n]\n')).notes).toMatchObject([{ text: "One." }]);
});
