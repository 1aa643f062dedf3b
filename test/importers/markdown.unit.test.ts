import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { decisionRecord, folderWith, found, read } from "./files.js";

test("a document is one note, dated by its front matter, a line or its name", async () => {
  const body = "# Hosting\n\nWe run on Ombrel.";
  const [first] = (await read("a.md", `---\ndate: 2025-03-14\nauthor: Edda\n---\n${body}\n`)).notes;
  expect(first).toMatchObject({
    text: body,
    eventTime: "2025-03-14T00:00:00.000Z",
    speaker: "Edda",
    source: "document",
  });
  expect((await read("a.md", "# Hosting\n\n**Date:** 14 March 2025\n")).notes[0].eventTime).toBe(first.eventTime);
  expect((await read("2025-03-14-hosting.md", body)).notes[0].eventTime).toBe(first.eventTime);
  expect((await read("a.md", "---\nA rule, and no front matter.\n---\nText.")).notes[0].text).toContain("A rule");
});

test("an Obsidian note has its title, its properties and the words of its links", async () => {
  const { notes, problems } = await found(
    folderWith({
      ".obsidian/app.json": "{}",
      "2025-03-14.md": "Met [[People/Edda Lund|Edda]] at [[Eskil#Office]]. ![[photo.png]] `[[0]]`",
      "Edda Lund.md":
        '---\nemployer: "[[Eskil]]"\nhome: [[Vell]]\ntags:\n  - friend\n  - vet\ncssclasses: wide\nphone:\n---\n',
      "Empty.md": "",
      "Eskil.md": "---\ndate: 2025-01-01\naddress: {city: Vell}\n---\n# Eskil\n\nA clinic.",
      "Joss.md": "Lives in Karn.",
    }),
  );
  expect(problems).toEqual([]);
  expect(notes.map(({ text }) => text)).toEqual([
    "Met Edda at Eskil. ![[photo.png]] `[[0]]`",
    "# Edda Lund\n\n- employer: Eskil\n- home: Vell\n- tags: friend, vet",
    "# Eskil\n\n- address city: Vell\n\nA clinic.",
    "# Joss\n\nLives in Karn.",
  ]);
  expect(notes[1].metadata).toMatchObject({ home: "Vell", tags: ["friend", "vet"] });
  expect((await read("Joss.md", "---\r\nhome: Karn\r\n---")).notes[0].text).toBe("# Joss\n\n- home: Karn");
});

test("plain text is one note, or one for each line that is a date", async () => {
  expect((await read("2025-03-14 call.txt", "\ufeff# Not a heading\r\nEdda moved.\r\n")).notes).toMatchObject([
    { text: "# Not a heading\nEdda moved.", eventTime: "2025-03-14T00:00:00.000Z", source: "document" },
  ]);
  expect((await read("log.txt", "14 March 2025\nOne.\n45000\n\n2025-04-02:\nTwo.")).notes).toMatchObject([
    { text: "14 March 2025\nOne.\n45000", eventTime: "2025-03-14T00:00:00.000Z" },
    { text: "2025-04-02:\nTwo.", eventTime: "2025-04-02T00:00:00.000Z" },
  ]);
  expect((await read("a.txt", Buffer.from("Edda", "utf16le"))).problems).toEqual([expect.stringContaining("UTF-8")]);
});

test("a journal is a note for each date", async () => {
  const journal =
    "# Log\n\n## 14 March 2025\nOne.\n### Later\n```\n## 2025-01-01\n```\n## 2025-04-02: Review\nTwo.\n## 1.2.10\nThree.";
  expect((await read("log.md", journal)).notes).toMatchObject([
    { eventTime: "2025-03-14T00:00:00.000Z", text: expect.stringMatching(/One.*Later.*2025-01-01/s) },
    { eventTime: "2025-04-02T00:00:00.000Z", text: "## 2025-04-02: Review\nTwo." },
    { eventTime: undefined, text: "## 1.2.10\nThree." },
  ]);
});

test("a folder gives its files, under ids that do not depend on where the repository is", async () => {
  const folder = folderWith({
    ".git/HEAD": "",
    "b/README.md": "Two.",
    "README.md": "One.",
    "node_modules/x/README.md": "Not ours.",
    "package.json": '{"name": "x", "description": "Not a note."}',
    "logo.png": "",
  });
  const { notes, problems, warnings } = await found(folder);
  expect(notes.map(({ noteId }) => noteId)).toEqual(
    ["README.md", "b/README.md"].map((name) => `${basename(folder)}/${name}`),
  );
  expect({ problems, warnings }).toEqual({ problems: [], warnings: [expect.stringMatching(/^Passed over/)] });
  expect((await found([join(folder, "logo.png"), join(folder, "absent.csv")])).problems).toEqual([
    expect.stringContaining("--format"),
    "It cannot be read: no such file or directory.",
  ]);
});

const successor = decisionRecord("2. Queues again", "2025-06-01", "Accepted", "We use Ombrel.");

async function firstOf(status: string, second = successor) {
  const folder = folderWith({
    "0001-queues.md": decisionRecord("1. Queues", "2025-01-01", status, "We use Verrin."),
    "0002-queues-again.md": second,
  });
  const { notes, warnings } = await found(join(folder, "0001-queues.md"));
  return { ...notes[0], warnings };
}

test("an accepted record gives one claim", async () => {
  expect(await firstOf("Accepted")).toMatchObject({
    eventTime: "2025-01-01T00:00:00.000Z",
    claims: [{ subject: "I", predicate: "decided", topic: "0001-queues", object: "Queues: We use Verrin." }],
  });
});

test.each([
  "Superseded by [Queues again](./0002-queues-again.md)",
  "Accepted\n\nSuperceded by ADR-2",
  "Replaced by Queues again",
  "~~Accepted~~ Superseded by [[0002-queues-again]]",
])("%j ends at its successor's date", async (status) => {
  expect((await firstOf(status)).claims).toMatchObject([{ validTo: "2025-06-01T00:00:00.000Z" }]);
});

test("a record ends if only its successor says so, once that is accepted", async () => {
  const second = (status: string) => successor.replace("Accepted", `${status}\n\nSupersedes [1](0001-queues.md)`);
  expect((await firstOf("Accepted", second("Accepted"))).claims[0].validTo).toBe("2025-06-01T00:00:00.000Z");
  expect((await firstOf("Accepted", second("Proposed"))).claims[0].validTo).toBeUndefined();
});

test("a record that ended at no known date still ends, with a warning", async () => {
  const { claims, warnings } = await firstOf("Deprecated");
  expect(claims[0].validTo).toBe("2025-01-02T00:00:00.000Z");
  expect(warnings).toHaveLength(1);
});

test("a partly superseded record holds, and cites its successor", async () => {
  const [claim] = (await firstOf("Partly superseded by [2](0002-queues-again.md)")).claims;
  expect(claim.object).toBe("Queues: We use Verrin. (partly superseded by 0002-queues-again)");
  expect(claim.validTo).toBeUndefined();
});

test.each(["Pending", "Proposed", "Rejected", "Not yet accepted", "Proposed, to be approved by the board"])(
  "a record that is %s gives no claim",
  async (status) => {
    expect((await firstOf(status)).claims).toEqual([]);
  },
);

test("a record can have its status in its front matter", async () => {
  const record =
    "---\nstatus: accepted\ndate: 2025-01-01\n---\n# Queues\n\n## Decision Outcome\n\nChosen option: *Verrin*.\n";
  expect((await read("0001-queues.md", record)).notes[0].claims).toMatchObject([
    { object: "Queues: Chosen option: Verrin." },
  ]);
});

test("a record with no title is its decision alone", async () => {
  const { notes } = await read("0001.md", "## Status\n\nAccepted\n\n## Decision\n\nWe use Verrin.\n");
  expect(notes[0].claims).toMatchObject([{ object: "We use Verrin." }]);
});
