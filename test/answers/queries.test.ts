import { describe, expect, test } from "vitest";
import { citedBy, memoryOf, type Note, READERS } from "./support.js";

const LIFE: Note[] = [
  ["2019-03-01", "I live in Marrow.", "I | located in | Marrow"],
  ["2021-05-03", "I moved to Karn.", "I | located in | Karn"],
  ["2023-04-10", "I moved to Vell.", "I | located in | Vell"],
  ["2020-02-01", "I work at Eskil.", "I | works at | Eskil"],
  ["2022-09-01", "I joined Halvard.", "I | works at | Halvard"],
  [
    "2024-01-05",
    "My sister Anna was born on 12 September 1990.",
    "I | kin | Anna # sister ; Anna | born on | 12 September 1990",
  ],
  [
    "2024-01-06",
    "My sister Bea was born on 3 October 1994.",
    "I | kin | Bea # sister ; Bea | born on | 3 October 1994",
  ],
  ["2024-02-01", "Anna's husband Tom works at Ombrel.", "Anna | kin | Tom # husband ; Tom | works at | Ombrel"],
  ["2024-02-02", "Anna has a son, Joss.", "Anna | kin | Joss # son"],
  ["2024-12-01", "I went to Lima on 10 November 2024.", "I | travels to | Lima @ on 10 November 2024"],
  ["2025-06-01", "I am going to Oslo from 7 to 17 August.", "I | travels to | Oslo @ from 7 to 17 August"],
  ["2025-06-02", "The audit is on 20 July.", "audit | scheduled for | 20 July"],
  ["2025-01-01", "I have 12 plants.", "I | has attribute | 12 # plants"],
  ["2025-03-01", "I have 14 plants.", "I | has attribute | 14 # plants"],
  ["2022-01-15", "The boiler burst and flooded the kitchen."],
  ["2020-02-02", "I report to Petra.", "I | reports to | Petra"],
  ["2022-09-02", "I report to Ulric.", "I | reports to | Ulric"],
  ["2024-03-01", "Petra lives in Tessel.", "Petra | located in | Tessel"],
  ["2024-03-02", "Ulric lives in Tornby.", "Ulric | located in | Tornby"],
];

/** A question, the query that it is read as, the values of its answer, and a note that it must cite. */
const ABOUT_LIFE = [
  ["Where do I live?", "get I | located in", ["Vell"], "n2"],
  ["Where did I live in June 2020?", "get I | located in @ in June 2020", ["Marrow"], "n0"],
  ["Where did I live before?", "previous I | located in", ["Karn"], "n1"],
  ["Where did I live originally?", "first I | located in", ["Marrow"], "n0"],
  ["Who works at Ombrel?", "get Ombrel | ~ works at", ["Tom"], "n7"],
  ["Where does my sister's partner work?", "get I | kin # sister | kin # partner | works at", ["Ombrel"], "n7"],
  ["Where does my boss live?", "get I | boss | located in", ["Tornby"], "n18"],
  ["Where does my former boss live?", "get I | boss | located in", ["Tessel"], "n17"],
  ["Who was my previous manager?", "previous I | manager", ["Petra"], "n15"],
  ["Who are my sisters?", "get I | kin # sister", ["Anna", "Bea"], "n6"],
  ["How many sisters do I have?", "count I | kin # sister", ["2"], "n5"],
  ["How many plants do I have?", "get I | has attribute # plants", ["14"], "n13"],
  ["Do I still work at Eskil?", "get I | works at = Eskil", ["no"], "n4"],
  ["Does Tom work at Ombrel?", "get Tom | works at = Ombrel", ["yes"], "n7"],
  ["When did I join Halvard?", "when I | works at = Halvard", ["2022-09-01"], "n4"],
  ["How long have I lived in Vell?", "duration I | located in = Vell", ["2 years and 3 months"], "n2"],
  ["How many days until the audit?", "get audit | scheduled for", ["10 days"], "n11"],
  ["How old is Bea?", "get Bea | born on", ["30"], "n6"],
  ["How is Joss related to Bea?", "relation Bea ; Joss", ["nephew"], "n8"],
  ["Where did I work when I moved to Karn?", "get I | works at @ when I moved to Karn", ["Eskil"], "n1"],
  ["Where was I living when the boiler burst?", "get I | located in @ when the boiler burst", ["Karn"], "n14"],
  ["Who is older, Anna or Bea?", "compare Anna | born on ; Bea | born on", ["Anna"], "n6"],
  ["Is the audit before my trip?", "compare audit | scheduled for ; I | travels to", ["before"], "n10"],
  [
    "Was Bea's birthday before or after my Lima trip?",
    "compare Bea | born on ; I | travels to = Lima",
    ["before"],
    "n9",
  ],
  [
    "Is my sister's birthday before or after my trip?",
    "compare I | kin # sister | born on ; I | travels to",
    ["after", "after"],
    "n10",
  ],
] as const;

const ACCOUNT: Note[] = [
  ["2025-01-10", "Garrow Mills is on the Basic plan.", "Garrow Mills | subscribes to | Basic"],
  ["2025-01-11", "Their main contact is Odile Marsh.", "- | has contact | Odile Marsh"],
  ["2025-01-12", "Their cloud provider is Azure.", "- | uses | Azure # cloud provider"],
  ["2025-01-13", "They prefer to be contacted by phone.", "- | prefers | phone # contact channel"],
  ["2025-02-03", "Ticket 41: invoices print upside down."],
  ["2025-03-01", "They upgraded to the Plus plan.", "- | subscribes to | Plus"],
  ["2025-03-10", "They moved from Azure to Hetzner.", "- | uses | Azure ! ended ; - | uses | Hetzner # cloud provider"],
  ["2025-04-02", "Ticket 58: the login page is slow."],
  ["2025-04-20", "Rafe Lund is the new main contact.", "- | has contact | Rafe Lund"],
  ["2025-05-01", "They now prefer Teams.", "- | prefers | Teams # contact channel"],
  ["2025-05-02", "Rafe has a sister, Yara.", "Rafe | kin | Yara # sister"],
  ["2025-05-03", "Their billing contact is Sven.", "- | has contact | Sven # billing"],
];

const cloud = "get - | uses # cloud provider";
const channel = "get - | prefers # contact channel";
const ABOUT_ACCOUNT = [
  ["What plan is Garrow Mills on now?", "get Garrow Mills | subscribes to", ["Plus"], "n5"],
  ["current plan?", "get - | subscribes to", ["Plus"], "n5"],
  ["Which tier is the customer paying for?", "get - | subscribes to", ["Plus"], "n5"],
  ["Who is our main contact at Garrow?", "get Garrow | has contact", ["Rafe Lund"], "n8"],
  ["Who is the main point of contact?", "get - | has contact", ["Rafe Lund"], "n8"],
  ["Who is their contact?", "get - | has contact", ["Rafe Lund"], "n8"],
  ["Who should I talk to at Garrow Mills?", "get Garrow Mills | has contact", ["Rafe Lund"], "n8"],
  ["How do they prefer to be contacted?", channel, ["Teams"], "n9"],
  ["What is their preferred channel?", channel, ["Teams"], "n9"],
  ["How should we contact them?", channel, ["Teams"], "n9"],
  ["What's the best way to reach the customer?", channel, ["Teams"], "n9"],
  ["How would they like us to get in touch?", channel, ["Teams"], "n9"],
  ["Which cloud were they using when ticket 41 was opened?", cloud, ["Azure"], "n4"],
  ["When the slow login ticket came in which cloud provider did they use?", cloud, ["Hetzner"], "n7"],
  ["What cloud was in use at the time of ticket #41?", cloud, ["Azure"], "n4"],
  ["Which cloud were they on during the invoice problem?", cloud, ["Azure"], "n4"],
  ["Who is Rafe's sibling?", "get Rafe | kin # sibling", ["Yara"], "n10"],
  ["Does Rafe Lund have any brothers or sisters?", "get Rafe Lund | kin # sister", ["Yara"], "n10"],
  ["Who is the sister of their main contact?", "get - | has contact | kin # sister", ["Yara"], "n10"],
] as const;

describe.each(Object.keys(READERS))("with the %s reader", (reader) => {
  test.each([
    { of: "a person", notes: LIFE, cases: ABOUT_LIFE, about: undefined },
    { of: "an account", notes: ACCOUNT, cases: ABOUT_ACCOUNT, about: "Garrow Mills" },
  ])("code answers each kind of query about $of, and cites its notes", async ({ notes, cases, about }) => {
    const queries = Object.fromEntries(cases.map(([question, line]) => [question, line]));
    const { memory, answerModel } = await memoryOf(notes, { reader, queries, about });
    for (const [question, , values, noteId] of cases) {
      const answer = await memory.ask(question);
      expect
        .soft([answer.status, ...answer.values.toSorted()], `${question} ${answer.answer}`)
        .toEqual(["answered", ...values]);
      expect.soft(answer.answer, question).toContain(`[${noteId}]`);
      expect.soft(citedBy(answer), question).toContain(noteId);
      expect.soft(answer.warnings, question).toBeUndefined();
    }
    expect(answerModel.prompts).toEqual([]);
  });
});

test("a misread question is still answered by its own words, and never from another slot", async () => {
  const queries = {
    "Where does Tom work?": "get Tom | located in",
    "What is Tom's shoe size?": "get Tom | works at",
    "Where does Bea's husband work?": "get Bea | kin # sister | kin # husband | works at",
    "Where does Zephyrine work?": "get - | works at",
    "Where was Anna born?": "get Anna | born on",
    "Where did I work when order 77 shipped?": "get I | works at",
  };
  const { memory } = await memoryOf(LIFE.slice(3, 9), { queries });
  const [answerable, ...others] = Object.keys(queries);
  expect((await memory.ask(answerable)).values).toEqual(["Ombrel"]);
  for (const question of others)
    expect.soft(await memory.ask(question), question).toMatchObject({ status: "unknown", facts: [], notes: [] });
});

test("asOf, knownAt and the speaker set the point of view", async () => {
  const { memory } = await memoryOf([
    ...LIFE.slice(0, 3),
    ["2024-01-01", "I live in Crannock.", "I | located in | Crannock", { speaker: "Hesper" }],
  ]);
  const question = "Where do I live?";
  expect((await memory.ask(question, { asOf: "2022-01-01" })).values).toEqual(["Karn"]);
  expect((await memory.ask(question, { speaker: "Hesper" })).values).toEqual(["Crannock"]);
  expect((await memory.ask(question, { knownAt: "2025-01-01" })).status).toBe("unknown");
});

test("a conflict is stated, not settled", async () => {
  const { memory } = await memoryOf([
    ["2025-01-01", "Perrin lives in Karn.", "Perrin | located in | Karn"],
    ["2025-01-01", "Perrin lives in Pell.", "Perrin | located in | Pell"],
  ]);
  const answer = await memory.ask("Where does Perrin live?");
  expect(answer).toMatchObject({ status: "conflict", answer: expect.stringMatching(/^The notes conflict/) });
  expect(answer.values.toSorted()).toEqual(["Karn", "Pell"]);
  expect(citedBy(answer)).toEqual(["n0", "n1"]);
});

test("endings, negation and the next birthday are asked of the whole scope", async () => {
  const { memory } = await memoryOf(LIFE.slice(3, 8));
  expect(await memory.ask("Has Tom left Ombrel?")).toMatchObject({ status: "answered", values: ["no"] });
  expect(await memory.ask("Who left Ombrel?")).toMatchObject({ status: "answered", values: [] });
  expect((await memory.ask("Who does not work at Halvard?")).values).toEqual(["Tom"]);
  expect((await memory.ask("Whose birthday is coming up next?")).values).toEqual(["Anna"]);
});

test("an ignored word makes the answer uncertain, and explain shows it beside the query and the scores", async () => {
  const question = "Where does Tom secretly work?";
  const { memory } = await memoryOf(LIFE.slice(7, 8), { queries: { [question]: "get Tom | works at" } });
  const { explain, ...answer } = await memory.ask(question, { explain: true });
  expect(answer).toMatchObject({
    status: "uncertain",
    values: ["Ombrel"],
    answer: expect.stringContaining("secretly"),
  });
  expect(explain).toMatchObject({ read: "get Tom | works at", query: "get Tom | works at", ignored: ["secretly"] });
  expect(explain.notes).toMatchObject([{ noteId: "n0", score: expect.any(Number) }]);
  expect(await memory.ask(question)).not.toHaveProperty("explain");
});

test("the facts that are asked for are read before an entity's many others", async () => {
  const { memory } = await memoryOf([]);
  const like = (index: number) =>
    ({ subject: "Edda", predicate: "likes", object: `fig ${index}`, eventTime: "2020-01-01" }) as const;
  await memory.assert(Array.from({ length: 150 }, (_, index) => like(index)));
  await memory.assert({ subject: "Edda", predicate: "located_in", object: "Vell", eventTime: "2019-01-01" });
  expect(await memory.ask("Where does Edda live?")).toMatchObject({ status: "answered", values: ["Vell"] });
  expect((await memory.ask("What does Edda like?")).values).toHaveLength(150);
});
