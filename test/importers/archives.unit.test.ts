import { expect, test } from "vitest";
import { IMPORT_LIMITS } from "../../src/importers/index.js";
import { chatGptConversation, decisionRecord, folderWith, found, read, zipOf } from "./files.js";

const chats = (id: string, text: string) => JSON.stringify([chatGptConversation(id, [[text, 1741910400]])]);

/** Makes the zip's directory state another size for its last file. */
function withStatedSize(zip: Buffer, size: number): Buffer {
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02", undefined, "latin1") + 24);
  return zip;
}

test("an export gives the same turns zipped as unpacked, and says what it leaves out", async () => {
  const talk = { "x/conversations-001.json": chats("b", "Two."), "x/conversations-000.json": chats("a", "One.") };
  const others = { "x/chat.html": "<html>", "x/file-1.txt": "An upload.", "__MACOSX/x/._conversations.json": "\0" };
  const { notes, warnings, problems } = await read("export.zip", zipOf({ ...talk, ...others }));
  expect(notes.map(({ text }) => text)).toEqual(["One.", "Two."]);
  expect(notes).toEqual((await found(folderWith(talk))).notes);
  expect([warnings, problems]).toEqual([['2 files in it are left out: "x/chat.html", "x/file-1.txt".'], []]);
});

test("a folder's zips are read if they are exports", async () => {
  const memories = [{ account_uuid: "a", conversations_memory: "Edda is a vet.", project_memories: { p: "Skerry." } }];
  const { notes, warnings } = await found(
    folderWith({ "a.zip": zipOf({ "memories.json": JSON.stringify(memories) }), "b.zip": zipOf({ "a.md": "No." }) }),
  );
  expect(notes).toMatchObject([{ text: "Edda is a vet.", source: "agent_inference" }, { text: "Skerry." }]);
  expect(warnings).toEqual([expect.stringMatching(/^Passed over/)]);
});

test("any other zip is read like a folder", async () => {
  const zip = zipOf({
    "adr/0001-a.md": decisionRecord("1. A", "2025-01-01", "Superseded by [2](0002-b.md)", "We use Verrin."),
    "adr/0002-b.md": decisionRecord("2. B", "2025-06-01", "Accepted", "We use Ombrel."),
    "vault/.obsidian/app.json": "{}",
    "vault/Joss.md": "Lives in Karn.",
  });
  expect((await read("docs.zip", zip)).notes).toMatchObject([
    { claims: [{ validTo: "2025-06-01T00:00:00.000Z" }], noteId: expect.stringMatching(/docs\.zip\/adr\/0001-a\.md$/) },
    {},
    { text: "# Joss\n\nLives in Karn." },
  ]);
});

const whole = (level: 0 | 6 = 6) => zipOf({ "conversations.json": chats("a", "I live in Vell.") }, level);

test.each([
  ["cut short", whole().subarray(0, -30), "cut short"],
  ["with a changed byte", Buffer.from(whole(0).toString("latin1").replace("Vell", "Fell"), "latin1"), "checksum"],
  ["past the limit", withStatedSize(whole(), IMPORT_LIMITS.archiveBytes + 1), `limit of ${IMPORT_LIMITS.archiveBytes}`],
  ["larger than it states", withStatedSize(whole(), 100), "too many bytes"],
  ["of another zip", zipOf({ "inner.zip": "" }), "unpack it first"],
  ["of settings", zipOf({ "package.json": '{"name": "x"}' }), "None of its files"],
])("a zip %s stores nothing, and says why", async (_, zip, cause) => {
  expect(await read("export.zip", zip)).toMatchObject({ notes: [], problems: [expect.stringContaining(cause)] });
});

function workbook(sheets: Record<string, string>, { texts = "", book = "" } = {}) {
  const names = Object.keys(sheets);
  const link = (id: unknown, kind: string, target: string) =>
    `<Relationship Id="${id}" Type="x/${kind}" Target="${target}"/>`;
  const state = (name: string) => (name === "Hidden" ? "hidden" : "visible");
  return zipOf({
    "xl/workbook.xml": `<workbook>${book}<sheets>${names.map((name, id) => `<sheet name="${name}" state="${state(name)}" r:id="${id}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, id) => link(id, "worksheet", `/xl/${id}.xml`)).join("")}${link("t", "sharedStrings", "texts.xml")}${link("s", "styles", "styles.xml")}</Relationships>`,
    "xl/texts.xml": `<sst>${texts}</sst>`,
    "xl/styles.xml":
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy hh:mm"/><numFmt numFmtId="165" formatCode="0 &quot;days&quot;"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="9"/><xf numFmtId="165"/></cellXfs></styleSheet>',
    ...Object.fromEntries(names.map((name, id) => [`xl/${id}.xml`, `<x:worksheet>${sheets[name]}</x:worksheet>`])),
  });
}

const text = (words: string) => `<c t="inlineStr"><is><t>${words}</t></is></c>`;
const number = (value: number, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
const row = (...cells: string[]) => `<row>${cells.join("")}</row>`;

test("a workbook gives what the same table gives as CSV", async () => {
  const sheet = [
    row(text("Calls")),
    row(text("Date"), text("Author"), text("Note")),
    row(number(45730, 1), text("Edda"), '<c t="s"><v>0</v></c>'),
    '<row r="7"><c r="A7" s="1"/><c r="C7" t="str"><f>D7</f><v>Two &amp; three.</v></c></row>',
    row(number(45731.5, 2), "<c/>", number(0.1 + 0.2)),
    row("<c/><c/>", number(0.07, 3)),
    row("<c/><c/>", number(30000, 4)),
    row("<c/><c/><c><f>D9</f></c>"),
    '<mergeCells><mergeCell ref="A3:A7"/></mergeCells>',
  ].join("");
  const texts = "<si><r><t>One,_x000D_\n</t></r><r><t>line.</t></r><rPh><t>wan</t></rPh></si>";
  const sheets = { Calls: sheet, Sums: row(text("Total")), Hidden: row(text("Note")) + row(text("Unseen.")) };
  const { notes, problems, warnings } = await read("crm.xlsx", workbook(sheets, { texts }));
  const csv =
    'Date,Author,Note\n2025-03-14,Edda,"One,\nline."\n2025-03-14,,Two & three.\n2025-03-15 12:00,,0.3\n,,7%\n,,30000';
  expect(notes).toEqual((await read("crm.csv", csv)).notes);
  expect(problems).toEqual([expect.stringMatching(/^11: Sheet "Calls": A formula/)]);
  expect(warnings).toEqual([expect.stringContaining('"Sums"'), expect.stringContaining("hidden")]);
});

test("a workbook's dates can count from 1904, and a damaged or oversized one says so", async () => {
  const sheet = row(text("Date"), text("Note")) + row(number(44268, 1), text("One."));
  const { notes } = await read("a.xlsx", workbook({ A: sheet }, { book: '<workbookPr date1904="1"/>' }));
  expect(notes).toMatchObject([{ eventTime: "2025-03-14T00:00:00.000Z" }]);
  for (const [file, cause] of [
    [workbook({ A: `${sheet}<row>` }), "damaged"],
    [withStatedSize(workbook({ A: sheet }), IMPORT_LIMITS.workbookBytes), "limit"],
    [zipOf({ "a.txt": "" }), "not a workbook"],
  ] as const)
    expect((await read("a.xlsx", file)).problems).toEqual([expect.stringContaining(cause)]);
});
