import { describe, expect, test } from "vitest";
import { parseQueryLine, QUERY_PATTERN, queryLine } from "../../src/reader/questions/query-lines.js";
import { queriesOn } from "./in-memory.js";

const trip = (validFrom: string, validTo: string) => ({ validFrom, validTo });

const life = queriesOn([
  ["2019-03-01", "I | located_in | Marrow"],
  ["2021-05-03", "I | located_in | Karn"],
  ["2023-04-10", "I | located_in | Vell"],
  ["1990-02-01", "I | works_at | Eskil"],
  ["2022-09-01", "I | works_at | Halvard"],
  ["2020-02-02", "I | reports_to | Petra"],
  ["2022-09-02", "I | reports_to | Ulric"],
  ["2024-01-01", "Ulric | reports_to | Ysolde"],
  ["2024-03-01", "Petra | located_in | Tessel"],
  ["2024-03-02", "Ulric | located_in | Tornby"],
  ["2024-01-05", "I | sibling_of | Anna"],
  ["2024-01-05", "I | sibling_of | Bea"],
  ["2024-01-05", "Anna | born_on | 1990-09-12"],
  ["2024-01-06", "Bea | born_on | 1994-10-03"],
  ["2024-01-06", "Tom | born_on | 1988-03-01"],
  ["2024-02-01", "Anna | partner_of | Tom"],
  ["2024-02-01", "Tom | works_at | Ombrel"],
  ["2024-02-01", "Tom | has_role | welder"],
  ["2024-02-01", "Tom | located_in | Pell"],
  ["2024-02-01", "Edda | works_at | Ombrel"],
  ["2024-02-01", "Edda | located_in | Tessel"],
  ["2024-02-01", "Edda | likes | figs"],
  ["2024-02-01", "Edda | dislikes | olives"],
  ["2024-02-01", "Ombrel | located_in | Dunhallow"],
  ["2025-03-01", "Rafe | works_at | Ombrel"],
  ["2024-12-01", "I | travels_to | Lima", trip("2024-11-10", "2024-11-15")],
  ["2025-06-01", "I | travels_to | Oslo", trip("2025-08-07", "2025-08-18")],
  ["2025-06-01", "I | travels_to | Cusco", trip("2025-12-28", "2026-01-04")],
  ["2025-06-02", "audit | scheduled_for | 2025-07-20"],
  ["2025-06-02", "design review | scheduled_for | 2025-09-02"],
  ["2025-01-01", "I | has_attribute#plants | 12"],
  ["2025-03-01", "I | has_attribute#plants | 14"],
  ["2025-01-01", "I | has_attribute#salary | 52,000"],
  ["2025-01-01", "I | has_attribute#allergy | sesame"],
  ["2025-01-01", "I | has_attribute#golf handicap | 18"],
  ["2025-01-01", "I | has_contact#doctor | Dr Amsel", { sentence: "My doctor, Dr Amsel, charges a lot." }],
  ["2025-01-01", "I | uses#car | Volvo", { sentence: "I drive a Volvo, and the insurance is dear." }],
  ["2025-01-01", "I | uses#package manager | pnpm"],
  ["2025-01-01", "I | uses#gym | Ironworks"],
  ["2025-01-01", "I | owns | Biscuit", { sentence: "We have a dog, Biscuit." }],
  ["2025-01-01", "I | owns | piano", { sentence: "I bought a piano." }],
]);

/** A question, the query that it comes to, and its values. */
const KINDS = [
  ["Where do I live?", "get I | located in", "Vell"],
  ["Where did I live in June 2020?", "get I | located in @ 2020-06-30", "Marrow"],
  ["What employer did I have on 1991-05-20?", "get I | works at @ 1991-05-20", "Eskil"],
  ["Where did I live before?", "previous I | located in", "Karn"],
  ["Where did I live before Karn?", "previous I | located in = Karn", "Marrow"],
  ["Where did I live after Marrow?", "next I | located in = Marrow", "Karn"],
  ["Where did I live originally?", "first I | located in", "Marrow"],
  ["Who was my previous manager?", "previous I | reports to", "Petra"],
  ["Who works at Ombrel?", "get Ombrel | ~ works at", "Edda", "Rafe", "Tom"],
  ["Tell me who joined Ombrel this year", "began Ombrel | ~ works at @ 2025-07-10", "Rafe"],
  ["Who manages Ulric?", "get Ulric | reports to", "Ysolde"],
  ["Who does Ysolde manage?", "get Ysolde | ~ reports to", "Ulric"],
  ["Where does Tom work?", "get Tom | works at", "Ombrel"],
  ["Where is Tom's employer?", "get Tom | works at | located in", "Dunhallow"],
  ["What does Tom do?", "get Tom | has role", "welder"],
  ["What does Edda not like?", "get Edda | dislikes", "olives"],
  ["Where does my sister's partner work?", "get I | kin # sister | partner of | works at", "Ombrel"],
  ["Where does the husband of Anna live?", "get Anna | partner of | located in", "Pell"],
  ["Where does my boss live?", "get I | reports to | located in", "Tornby"],
  ["Who does my boss report to?", "get I | reports to | reports to", "Ysolde"],
  ["Where does my former boss live?", "get I | reports to | located in", "Tessel"],
  ["Who works at Ombrel and lives in Tessel?", "get Ombrel | ~ works at | located in = Tessel", "Edda"],
  ["Who is my GP?", "get I | has contact # doctor", "Dr Amsel"],
  ["I have a form to fill in. What am I allergic to?", "get I | has attribute # allergy", "sesame"],
  ["How many sisters do I have?", "count I | kin # sister", "2"],
  ["How many plants do I have?", "get I | has attribute # plants", "14"],
  ["How many employers have I had?", "count I | works at", "2"],
  ["Do I still work at Eskil?", "get I | works at = Eskil", "no"],
  ["Does Tom live in Quarn?", "get Tom | located in = Quarn", "no"],
  ["Have I ever lived in Karn?", "ever I | located in = Karn", "yes"],
  ["Has Edda left Ombrel?", "ended Edda | works at = Ombrel", "no"],
  ["Have I left Eskil?", "ended I | works at = Eskil", "yes"],
  ["Who left Ombrel?", "ended Ombrel | ~ works at"],
  ["Who does not work at Ombrel?", "not Ombrel | ~ works at", "(self)"],
  ["When did I join Halvard?", "when I | works at = Halvard", "2022-09-01"],
  ["When did I leave Eskil?", "when ended I | works at = Eskil", "2022-09-01"],
  ["When is the review?", "get review | scheduled for", "2025-09-02"],
  ["When is my next trip?", "when next I | travels to", "2025-08-07"],
  ["Where was my last trip?", "previous I | travels to", "Lima"],
  ["Where will I be on New Year's Eve?", "get I | travels to @ 2025-12-31", "Cusco"],
  ["Whose birthday is coming up next?", "next * | born on", "Anna"],
  ["How long have I lived in Vell?", "duration I | located in = Vell", "2 years and 3 months"],
  ["How many days until the audit?", "duration audit | scheduled for", "10 days"],
  ["How old is Bea?", "get Bea | born on", "30"],
  ["Where did I work when I moved to Karn?", "get I | works at @ 2021-05-03", "Eskil"],
  ["Who is older, Bea or Anna?", "compare Bea | born on ; Anna | born on", "Anna"],
  ["Who is younger, Bea or Anna?", "compare Bea | born on ; Anna | born on", "Bea"],
  ["Is Anna's birthday before Bea's?", "compare Anna | born on ; Bea | born on", "before"],
  ["Is the audit before my trip?", "compare audit | scheduled for ; I | travels to", "before"],
  ["Will my Oslo trip be before or after the audit?", "compare I | travels to = Oslo ; audit | scheduled for", "after"],
  ["Was Bea's birthday before or after my Lima trip?", "compare Bea | born on ; I | travels to = Lima", "before"],
  [
    "Is my sister's birthday before or after my trip?",
    "compare I | kin # sister | born on ; I | travels to",
    "after",
    "after",
  ],
  ["How many days between the audit and Anna's birthday?", "compare audit | scheduled for ; Anna | born on", "54 days"],
];

describe.each(["no reader", "a reader"])("with %s", (reader) => {
  test.each(KINDS)("%s", async (question, line, ...values) => {
    const outcome = await life(question, reader === "a reader" ? line : undefined);
    expect({ line: outcome?.line, values: outcome?.values, isSure: outcome?.isSure }).toEqual({
      line,
      values,
      isSure: true,
    });
  });
});

test.each([
  ["Where does Tom work?", "get Tom | located in", "Ombrel"],
  ["Where do I live?", "previous I | located in", "Vell"],
  ["Who left Ombrel?", "get Ombrel | ~ works at", undefined],
  ["Where will I be on New Year's Eve?", "get I | located in @ on New Year's Eve", "Cusco"],
  ["How much do I earn?", "get I | has attribute # salary", "52,000"],
  ["What is my handicap?", "get I | has attribute # golf handicap", "18"],
  ["What is my dog called?", "get I | owns", "Biscuit"],
  ["What do I drive?", "slots uses # car", "Volvo"],
])("%s, read as %s, is sure of %s", async (question, line, value) => {
  expect(await life(question, line)).toMatchObject({ values: value ? [value] : [], isSure: true });
});

test.each([
  ["What is Tom's shoe size?", "get Tom | works at"],
  ["What is Tom's blood type?", "get Tom | works at"],
  ["Where does Bea's husband work?", "get Bea | kin # sister | kin # husband | works at"],
  ["Where does Zephyrine work?", "get - | works at"],
  ["Where does Anna work?", "get Anna | works at"],
  ["Where was Anna born?", "get Anna | born on"],
  ["Where did I work when order 77 shipped?", "get I | works at"],
  ["Where did I live at midsummer?", "get I | located in @ at midsummer"],
  ["Where did I live after the wedding?", "get I | located in"],
  ["Who is Petra's manager?", "get Petra | ~ reports to"],
  ["How long have I lived in Tessel?", "none"],
  ["Does Edda like Ombrel?", "none"],
  ["Does Edda like dates?", "get Edda | likes = dates"],
  ["What is my car insurance?", "get I | uses # car"],
  ["What does my doctor charge?", "get I | has contact # doctor"],
  ["Where is my gym?", "get I | uses # gym"],
  ["Why do I live in Vell?", "get I | located in"],
  ["Where should I live?", "none"],
  ["Where do I live and where does Tom work?", "get I | located in"],
])("no query fits %s, though it is read as %s", async (question, line) => {
  expect((await life(question, line))?.text).toBeUndefined();
});

test("a word that the query ignores, or only a weak sign of the slot, is said", async () => {
  expect(await life("Where do I live secretly?", "get I | located in")).toMatchObject({
    values: ["Vell"],
    ignored: ["secretly"],
  });
  for (const [question, line] of [
    ["What is my handicap?"],
    ["What do I drive?"],
    ["How much do I earn?", "slots has attribute # salary"],
  ])
    expect(await life(question, line), question).toMatchObject({
      isSure: false,
      text: expect.stringContaining("This assumes"),
    });
});

test("the next birthdays are set against the coming trip, with their dates", async () => {
  const { text } = await life("Is my sister's birthday before or after my trip?");
  expect(text).toMatch(/^After, for both\./);
  for (const date of ["2025-09-12", "2025-10-03", "2025-08-07 to 2025-08-17"]) expect(text).toContain(date);
});

test("a trip that is over is not taken for the coming one", async () => {
  const ask = queriesOn([
    ["2024-01-05", "I | sibling_of | Anna"],
    ["2024-01-05", "Anna | born_on | 1990-09-12"],
    ["2024-12-01", "I | travels_to | Lima", trip("2024-11-10", "2024-11-15")],
  ]);
  const outcome = await ask("Is my sister's birthday before or after my trip?");
  expect(outcome).toMatchObject({
    isUnknown: true,
    values: [],
    text: expect.stringMatching(/^No coming trip is known/),
  });
});

test("two slots filter a set of accounts", async () => {
  const ask = queriesOn([
    ...["Garrow", "Brindle", "Tamsin"].map(
      (name) => ["2024-01-01", `${name} | has_contact#main | ${name}son`] as const,
    ),
    ["2024-01-01", "Garrow | subscribes_to#plan | Enterprise"],
    ["2024-01-01", "Brindle | subscribes_to#plan | Enterprise"],
    ["2024-01-01", "Tamsin | subscribes_to#plan | Basic"],
    ["2025-03-01", "Garrow | has_contact#main | Odile"],
    ["2025-03-01", "Tamsin | has_contact#main | Sven"],
    ["2024-06-01", "Brindle | has_contact#main | Rafe"],
    ["2024-06-01", "Brindle | uses#cloud provider | Azure"],
  ]);
  expect(await ask("Which accounts on the Enterprise plan had their contact change this year?")).toMatchObject({
    values: ["Garrow"],
    isSure: true,
  });
  expect(await ask("Which accounts on the Enterprise plan use Azure?")).toMatchObject({
    values: ["Brindle"],
    isSure: true,
  });
});

test("a chain in other words than the notes' says what it assumes, and one link alone is never guessed", async () => {
  const ask = queriesOn([
    ["2025-01-01", "Skerry | has_attribute#builder | Verrin Yard"],
    ["2025-01-02", "Verrin Yard | has_attribute#foreman | Ketil"],
  ]);
  expect(await ask("Who is the foreman of the shipwright of Skerry?")).toMatchObject({
    values: ["Ketil"],
    text: expect.stringContaining('"shipwright" means builder'),
  });
  for (const question of ["Who is the skipper of Skerry?", "Which country does the builder of Skerry come from?"])
    expect((await ask(question))?.text, question).toBeUndefined();
});

test("a query line is read as it is written, and the tuned reader's grammar has those that it was trained on", () => {
  for (const [, line] of KINDS) expect(queryLine(parseQueryLine(line))).toBe(line);
  const grammar = new RegExp(QUERY_PATTERN);
  expect(" previous Atlas | uses # database = Redis @ in June").toMatch(grammar);
  expect(" get I | lives in").not.toMatch(grammar);
});
