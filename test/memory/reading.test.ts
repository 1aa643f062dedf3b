import { describe, expect, test } from "vitest";
import { objectsOf, openMemory, runCypher } from "../support/open.js";
import { READERS } from "./support/readers.js";
import { outcomesOf, periodsOf } from "./support/results.js";

const FILLER = "The weather was mild and nothing much happened. ";

const script = {
  "Ottilie's bank is Fennmark.": "Ottilie | uses | Fennmark # bank",
  "Ottilie's bank is now Corvale.": "Ottilie | uses | Corvale # bank",
  "Bram owns the boat Skerry.": "Bram | owns | Skerry",
  "Bram gave Skerry to his niece.": "Bram | owns | Skerry ! ended",
  "Isaura uses Quillpad.": "Isaura | uses | Quillpad",
  "Isaura uses Inkwell.": "Isaura | uses | Inkwell",
  "Isaura does not use Quillpad any more.": "Isaura | uses | Quillpad ! ended",
  "Nerys works at Halvard Mills.": "Nerys | works at | Halvard Mills",
  "Nerys looks after the Halvard Mills wiki.": "Nerys | works on | Halvard Mills wiki",
  "Joss is friends with Petra.": "Joss | friend of | Petra",
  "Joss is friends with Ulric.": "Joss | friend of | Ulric",
  "Wilmot likes fennel.": "Wilmot | likes | fennel",
  "Wilmot cannot stand fennel.": "Wilmot | dislikes | fennel",
  "Edda lives in Marrow.": "Edda | located in | Marrow",
  "Edda moved to Vell.": "Edda | located in | Vell",
  "Maelis works at Orrery.": "Maelis | works at | Orrery",
  "Maelis resigned yesterday.": "Maelis | works at | - ! ended @ yesterday",
  "My brother is Anko.": "I | kin | Anko # brother",
  "My brother is Fitch.": "I | kin | Fitch # brother",
  "I live in Crannock.": "I | located in | Crannock",
  "My cousin is Yara.": "I | kin | Yara # cousin",
  "She works at Ombrel.": "Yara | works at | Ombrel",
  "She lives in Ombrel.": "She | located in | Ombrel",
  "Garrow is on Plus.": "Garrow | subscribes to | Plus",
  "Garrow has probably dropped to Basic.": "Garrow | subscribes to | Basic ! maybe",
  "ok, thanks": "Zephyrine | likes | sailing",
};

describe.each(READERS)("through $reader", ({ following }) => {
  /** A memory that has read these notes, each as `[text, eventTime]`. */
  async function having(...notes: [string, string?][]) {
    const memory = await openMemory(await following(script));
    for (const [text, eventTime] of notes) expect((await memory.remember({ text, eventTime })).state).toBe("read");
    return memory;
  }

  describe("supersession", () => {
    test("a new value closes the old one", async () => {
      const memory = await having(["Ottilie's bank is Fennmark.", "2025-01-01"]);
      const receipt = await memory.remember({ text: "Ottilie's bank is now Corvale.", eventTime: "2025-04-01" });
      expect(receipt.claims).toMatchObject([{ outcome: "accepted", reason: "replaces Fennmark" }]);
      expect((await memory.current({ subject: "Ottilie" })).facts).toMatchObject([
        { object: "Corvale", topic: "bank", previous: "Fennmark", status: "current", noteId: receipt.noteId },
      ]);
      expect(periodsOf(await memory.history())).toEqual(["Fennmark 2025-01-01..2025-04-01", "Corvale 2025-04-01.."]);
    });

    test("an ending closes its edge, with no second model call", async () => {
      const memory = await having(["Bram owns the boat Skerry.", "2025-01-01"]);
      const receipt = await memory.remember({ text: "Bram gave Skerry to his niece.", eventTime: "2025-05-01" });
      expect(receipt.usage?.calls).toBe(1);
      expect((await memory.history()).facts).toMatchObject([{ status: "ended", validTo: "2025-05-01T00:00:00.000Z" }]);
    });

    test("a negation creates nothing, and ends only what it names", async () => {
      const memory = await having(
        ["Isaura uses Inkwell.", "2025-01-01"],
        ["Isaura uses Quillpad.", "2025-02-01"],
        ["Isaura does not use Quillpad any more.", "2025-06-01"],
      );
      expect(periodsOf(await memory.history())).toEqual(["Inkwell 2025-01-01..", "Quillpad 2025-02-01..2025-06-01"]);
    });

    test("facts that only sound alike, and values of a many-valued predicate, stand together", async () => {
      const memory = await having(
        ["Nerys works at Halvard Mills."],
        ["Nerys looks after the Halvard Mills wiki."],
        ["Joss is friends with Petra."],
        ["Joss is friends with Ulric."],
      );
      expect(objectsOf(await memory.current({ subject: "Nerys" }))).toEqual(["Halvard Mills", "Halvard Mills wiki"]);
      expect(objectsOf(await memory.current({ subject: "Joss" }))).toEqual(["Petra", "Ulric"]);
    });

    test("a dislike closes the like", async () => {
      const memory = await having(["Wilmot likes fennel."], ["Wilmot cannot stand fennel."]);
      expect((await memory.history()).facts).toMatchObject([
        { predicate: "likes", status: "superseded" },
        { predicate: "dislikes", status: "current" },
      ]);
    });
  });

  describe("time", () => {
    test("a note that is filed late takes its place in the past", async () => {
      const memory = await having(["Edda moved to Vell.", "2025-09-01"]);
      const late = await memory.remember({ text: "Edda lives in Marrow.", eventTime: "2025-03-01" });
      expect(late.claims).toMatchObject([
        { outcome: "historical", reason: "older than the value that holds now, Vell" },
      ]);
      expect(periodsOf(await memory.history())).toEqual(["Marrow 2025-03-01..2025-09-01", "Vell 2025-09-01.."]);
    });

    test('"yesterday" is counted from the note, and not from the day that it is loaded', async () => {
      const memory = await having(
        ["Maelis works at Orrery.", "2020-01-01"],
        ["Maelis resigned yesterday.", "2022-11-10"],
      );
      expect(periodsOf(await memory.history())).toEqual(["Orrery 2020-01-01..2022-11-09"]);
    });
  });

  describe("speakers", () => {
    test('"my" is each note\'s speaker', async () => {
      const memory = await having();
      await memory.remember({ text: "My brother is Anko.", speaker: "Liesl" });
      await memory.remember({ text: "My brother is Fitch.", speaker: "Dorran" });
      expect(objectsOf(await memory.current({ subject: "Liesl" }))).toEqual(["Anko"]);
      expect(objectsOf(await memory.current({ subject: "Dorran" }))).toEqual(["Fitch"]);
      const entities = await runCypher("MATCH (n:Entity {scope: $scope}) RETURN n.name AS name", {
        scope: memory.scope,
      });
      expect(entities.map(({ name }) => name).sort()).toEqual(["Anko", "Dorran", "Fitch", "Liesl"]);
    });

    test("a long note keeps its speaker to the end", async () => {
      const memory = await having();
      await memory.remember({ text: `${FILLER.repeat(125)}I live in Crannock.`, speaker: "Hesper" });
      expect((await memory.current()).facts).toMatchObject([{ subject: "Hesper", object: "Crannock" }]);
    });

    test("a name from an earlier turn counts only in that conversation, and a pronoun is never the speaker", async () => {
      const memory = await having();
      const say = (text, conversation) => memory.remember({ text, conversation, speaker: "Liesl" });
      await say("My cousin is Yara.", "one");
      expect(outcomesOf(await say("She works at Ombrel.", "two"))).toEqual(["rejected"]);
      expect(outcomesOf(await say("She works at Ombrel.", "one"))).toEqual(["accepted"]);
      expect((await say("She lives in Ombrel.", "three")).claims).toMatchObject([
        { outcome: "rejected", reason: expect.stringContaining("unresolved") },
      ]);
      expect((await memory.current({ object: "Ombrel" })).facts).toMatchObject([{ subject: "Yara" }]);
    });

    test("the assistant's guess is kept as a challenger to the record", async () => {
      const memory = await having();
      await memory.remember({ text: "Garrow is on Plus.", source: "system_of_record" });
      const guess = await memory.remember({ text: "Garrow has probably dropped to Basic.", speaker: "assistant" });
      const reason = "a guess does not outrank the system of record, which says Plus";
      expect(guess.claims).toMatchObject([{ outcome: "observed", reason }]);
      expect(await memory.current({ subject: "Garrow" })).toMatchObject({
        status: "ok",
        facts: [{ object: "Plus" }],
        challengers: [{ object: "Basic", source: "agent_inference", reason }],
      });
    });

    test("recalled context that is fed back in adds nothing", async () => {
      const memory = await having(["Garrow is on Plus."]);
      const before = await memory.status();
      const { context } = await memory.recall("Garrow");
      expect(context).toContain("Plus");
      for (let echo = 0; echo < 5; echo++) await memory.remember({ text: context });
      const { episodes, claims, facts } = before;
      expect(await memory.status()).toMatchObject({ episodes, claims, facts });
    });

    test("a fact that is not in the note is rejected", async () => {
      const memory = await having();
      expect((await memory.remember({ text: "ok, thanks" })).claims).toMatchObject([
        { outcome: "rejected", reason: '"Zephyrine" is not in the note' },
      ]);
      expect((await memory.status()).entities).toBe(0);
    });
  });

  test("a 40,000-character note gives its first, middle and last fact", async () => {
    const half = FILLER.repeat(420);
    const memory = await having([
      `Edda moved to Vell. ${half}Wilmot likes fennel. ${half}Bram owns the boat Skerry.`,
      "2025-01-01",
    ]);
    const { facts } = await memory.trace();
    expect(facts.map(({ note }) => note.sentence).sort()).toEqual([
      "Bram owns the boat Skerry.",
      "Edda moved to Vell.",
      "Wilmot likes fennel.",
    ]);
    for (const { note } of facts) expect(note.text).toContain(note.sentence);
  });
});
