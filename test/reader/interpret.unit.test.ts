import { describe, expect, test } from "vitest";
import { Slots } from "../../src/english/slots.js";
import { interpret } from "../../src/reader/interpret.js";
import { passageOf } from "../../src/reader/passage.js";
import { parseClaimLine, SEPARATOR } from "../../src/reader/tuned/claim-lines.js";
import { dayOf, shownName } from "../../src/timeline/index.js";

/** What the checks make of claim lines that a reader gave for the note's last sentence. */
function check(text: string, lines: string, { marks = {}, at = "2025-06-18", bearsOn = [], ...given } = {}) {
  const passage = passageOf(text, { speaker: "Edda", ...given });
  const sentence = passage.sentences.at(-1).text;
  const readings = lines.split(SEPARATOR).map((line) => ({ ...parseClaimLine(line, sentence), ...marks }));
  const occasion = { passage, eventTime: Date.parse(at), utcOffset: 0, source: "user_statement" } as const;
  const result = { readings, rejections: [], bearsOn: bearsOn.map((slot) => ({ sentence, slot })) };
  const checked = interpret(result, occasion);
  const claims = checked.statements.map((claim) =>
    [
      `${shownName(claim.subject)} ${claim.predicate}${claim.topic ? `#${claim.topic}` : ""} ${claim.object?.name ?? "*"}`,
      claim.stance !== "holds" && claim.stance,
      claim.alongside && "alongside",
      claim.source === "agent_inference" && "guess",
      claim.validFrom !== null && dayOf(claim.validFrom),
    ]
      .filter(Boolean)
      .join(", "),
  );
  return { ...checked, claims, reasons: checked.rejections.map(({ reason }) => reason) };
}

describe("slots", () => {
  test.each([
    ["My Corolla rattles.", "I | owns | Corolla # car", "Edda uses#car Corolla"],
    ["I joined Ironmoor.", "I | works at | Ironmoor # gym", "Edda uses#gym Ironmoor"],
    ["My GP is Dr Ode.", "I | has contact | Dr Ode # gp", "Edda has_contact#gp Dr Ode"],
    ["I'm at Eskil.", "I | has attribute | Eskil # employer", "Edda works_at Eskil"],
    ["I love mocha.", "I | prefers | mocha # favourite drink", "Edda prefers#drink mocha"],
    ["I'm allergic to kiwi.", "I | has attribute | kiwi # allergies", "Edda has_attribute#allergies kiwi, alongside"],
    [
      "My number is 555 0100.",
      "I | has attribute | 555 0100 # phone number",
      "Edda has_attribute#phone number 555 0100",
    ],
    ["Wim tunes my piano.", "I | has contact | Wim # piano tuner", "Edda has_contact#piano tuner Wim"],
    ["I see Wim at the bank.", "I | has contact | Wim # bank", "Edda has_contact#bank Wim"],
    ["I love ramen.", "I | likes | ramen # food", "Edda likes ramen"],
    [
      "Never call me early.",
      "I | prefers | Never call me early # instruction",
      "Edda prefers#instruction Never call me early, alongside",
    ],
    ["Initech's ARR is $48k.", "ARR | has attribute | $48k # amount", "Initech has_attribute#arr $48k"],
    ["Initech's renewal is due 1 March.", "renewal | scheduled for | 1 March", "Initech has_attribute#renewal 1 March"],
    ["My deadline is tomorrow.", "I | has attribute | tomorrow # deadline", "Edda has_attribute#deadline 2025-06-19"],
    ["The team has 5 desks.", "team | has attribute | 5 # desks", "team has_attribute#desks 5"],
  ])("%s", (text, lines, claim) => expect(check(text, lines).claims).toEqual([claim]));

  test("a declared slot decides the predicate and how many values hold", () => {
    const slots = new Slots(["plugin"], [{ name: "plugin", predicate: "uses", values: "many" }]);
    const { claims } = check("I added Lintel.", "I | has attribute | Lintel # plugin", { slots });
    expect(claims).toEqual(["Edda uses#plugin Lintel, alongside"]);
  });

  test("a value that is said to be instead ends the others, or only the one that its sentence names", () => {
    const marks = { instead: true };
    expect(check("I switched to Zolva.", "I | uses | Zolva # medication", { marks }).claims).toEqual([
      "Edda uses#medication Zolva, alongside",
      "Edda uses#medication *, ended",
    ]);
    const swap = "I | uses | Arbel # medication ! ended ; I | uses | Zolva # medication";
    expect(check("I swapped Arbel for Zolva.", swap, { marks }).claims).toEqual([
      "Edda uses#medication Arbel, ended",
      "Edda uses#medication Zolva, alongside",
    ]);
  });

  test("a sentence bears on a slot only if it gave no claim there", () => {
    const { bearsOn } = check("I sold the car, I bank at Lindel.", "I | uses | Lindel # bank", {
      bearsOn: ["vehicle", "bank"],
    });
    expect(bearsOn.map(({ slot }) => slot)).toEqual(["car"]);
  });
});

describe("who is meant", () => {
  const smiths = [{ name: "John Smith", key: "js-2" }];
  test.each([
    ["Ingrid moved to Vell.", "Ingrid | located in | Vell", {}, "Ingrid located_in Vell"],
    ["John moved to Vell.", "John | located in | Vell", { entities: smiths }, "John Smith (key js-2) located_in Vell"],
    ["We use Postgres.", "I | uses | Postgres", { about: "Atlas" }, "Atlas uses Postgres"],
    ["Tessel uses Xero.", "Tessel | uses | Xero", { about: "Tessel Freight Ltd" }, "Tessel Freight Ltd uses Xero"],
    ["Freight uses Xero.", "Freight | uses | Xero", { about: "Tessel Freight Ltd" }, "Freight uses Xero"],
    ["I use Zed for our code.", "I | uses | Zed", { about: "Atlas" }, "Edda uses Zed"],
    [
      "## Tamsin\n- Lives in Averill\n\n## Jory\n- Lives in Skerrow",
      "I | located in | Skerrow",
      {},
      "Jory located_in Skerrow",
    ],
    ["**Jory Vane:**\n* based in Skerrow", "- | located in | Skerrow", {}, "Jory Vane located_in Skerrow"],
    ["## Jory\n- I live in Skerrow", "I | located in | Skerrow", {}, "Edda located_in Skerrow"],
    ["## Testing\n- Runs on Vitest", "- | uses | Vitest", { about: "Atlas" }, "Atlas uses Vitest"],
    ["## Travel\n- Likes trains", "I | likes | trains", { marks: { sawHeading: true } }, "Edda likes trains"],
    ["## Preferences\n- Likes jazz", "- | likes | jazz", {}, "Edda likes jazz"],
    [
      "Tamsin moved to Port\nAverill in a van.",
      "Tamsin | located in | Port Averill",
      {},
      "Tamsin located_in Port Averill",
    ],
  ])("%j", (text, lines, given, claim) => expect(check(text, lines, given).claims).toEqual([claim]));

  test("only a name that was copied from the note may be joined to another", () => {
    const [claim] = check("I report to Ingrid.", "I | reports to | Ingrid").statements;
    expect([claim.subjectReadAs, claim.objectReadAs]).toEqual([undefined, "Person"]);
  });

  test("a relative with no name gets a stand-in, with the tie and the gender", () => {
    expect(check("My sister lives in Vell.", "my sister | located in | Vell").claims).toEqual([
      "Edda sibling_of Edda's sister",
      "Edda's sister has_attribute#gender female",
      "Edda's sister located_in Vell",
    ]);
  });

  test("ties that make one person both parent and sibling are refused, and the others kept", () => {
    const lines = "I | kin | Ben # child ; I | kin | Ben # sibling ; I | kin | Lucy # sibling";
    const { claims, reasons } = check("The kids are me, Ben and Lucy.", lines);
    expect([claims, reasons]).toEqual([
      ["Edda sibling_of Lucy"],
      Array(2).fill(expect.stringMatching(/both a parent/)),
    ]);
  });
});

describe("whose words", () => {
  test.each([
    ['Jory wrote, "I live in Skerrow now"', "I | located in | Skerrow"],
    ["Her card said: “All well. I’ve moved to Skerrow.”", "I | located in | Skerrow"],
    ["The slide read 'Jory lives in Skerrow' in red.", "Jory | located in | Skerrow"],
  ])("%s is not the speaker's statement", (text, lines) => {
    expect(check(text, lines)).toMatchObject({ claims: [], reasons: [expect.stringMatching(/quoted/)] });
  });

  test.each([
    ['I am reading "The Way I Am".', "I | has attribute | The Way I Am # current book"],
    ['"I live in Skerrow."', "I | located in | Skerrow"],
    ["I'm in Skerrow, at my parents' house.", "I | located in | Skerrow"],
  ])("%s is", (text, lines) => expect(check(text, lines).claims).toHaveLength(1));
});

describe("the reader's marks stand, whatever words the sentence has", () => {
  test.each([
    [
      "I moved to Vell in March and I'm loving it.",
      "I | located in | Vell @ in March",
      {},
      "Edda located_in Vell, 2025-03-01",
    ],
    [
      "Will Turner joined Acme in March.",
      "Will Turner | works at | Acme @ in March",
      {},
      "Will Turner works_at Acme, 2025-03-01",
    ],
    [
      "I got the job, and start at Eskil in May.",
      "I | works at | Eskil @ in May",
      {},
      "Edda works_at Eskil, 2026-05-01",
    ],
    [
      "I signed for Eskil in May.",
      "I | works at | Eskil @ in May",
      { tense: "future" },
      "Edda works_at Eskil, 2026-05-01",
    ],
    [
      "I cancelled Gold effective 30 July.",
      "I | subscribes to | Gold ! ended @ effective 30 July",
      {},
      "Edda subscribes_to Gold, ended, 2025-07-30",
    ],
    ["Acme replicates from Postgres to Snowflake.", "Acme | uses | Snowflake", {}, "Acme uses Snowflake"],
    [
      "Imagine Learning is on the Gold plan.",
      "Imagine Learning | subscribes to | Gold",
      {},
      "Imagine Learning subscribes_to Gold",
    ],
    ["I think the world of my employer Eskil.", "I | works at | Eskil", {}, "Edda works_at Eskil"],
    ["I'm in Karn since the flood.", "I | located in | Karn @ since the flood", {}, "Edda located_in Karn"],
    ["I was in Karn after the flood.", "I | located in | Karn @ after the flood", {}, "Edda located_in Karn, guess"],
    [
      "After the flood I left for Karn.",
      "I | located in | Karn @ After the flood",
      { instead: true, tense: "past" },
      "Edda located_in Karn",
    ],
    [
      "After the wedding I move to Karn.",
      "I | located in | Karn @ After the wedding",
      { instead: true, tense: "future" },
      "Edda located_in Karn, guess",
    ],
    ["Rafe is in Karn, they say.", "Rafe | located in | Karn ! maybe", {}, "Rafe located_in Karn, guess"],
  ])("%s", (text, lines, marks, claim) => expect(check(text, lines, { marks }).claims).toEqual([claim]));

  test("a sentence that opens with a pronoun can still be about the account", () => {
    const given = { about: "Eskil", marks: { subjectKind: "Organization" } };
    const { claims } = check("She made Wim an admin.", "- | has contact | Wim # admin", given);
    expect(claims).toEqual(["Eskil has_contact#admin Wim"]);
  });

  test("make-believe is rejected", () => {
    const { claims, reasons } = check("I rule from Karn.", "I | located in | Karn", { marks: { imagined: true } });
    expect([claims, reasons]).toEqual([[], ["it is make-believe"]]);
  });
});
