import { describe, expect, test } from "vitest";
import { manualClock, openMemory } from "../support/open.js";
import { scripted } from "../support/scripted.js";

const names = (relatives) => relatives.map(({ name }) => name).sort();

/** `Edda sibling_of Joss`, `Edda aunt Yara` or `Edda is female`, and perhaps a date. */
function claimOf(line: string) {
  const [subject, word, object, eventTime = "2020-01-01"] = line.split(" ");
  if (word === "is") return { subject, predicate: "has_attribute", topic: "gender", object, eventTime };
  if (word.includes("_")) return { subject, predicate: word, object, eventTime };
  return { subject, predicate: "has_attribute", topic: word, object, alongside: true, eventTime };
}

async function memoryOf(lines: string, options = {}) {
  const memory = await openMemory(options);
  await memory.assert(lines.split(/[,\n]/).map((line) => claimOf(line.trim())));
  return memory;
}

const FAMILY = `Gran parent_of Mia, Gran parent_of Ulf, Mia parent_of Edda, Mia parent_of Anna, Anna sibling_of Bram
  Ulf parent_of Yara, Ulf partner_of Vera, Anna parent_of Joss, Anna partner_of Tom, Edda partner_of Rafe
  Odile parent_of Rafe, Rafe sibling_of Sven, Gran is female, Mia is female, Ulf is male, Anna is female
  Bram is male, Joss is male, Vera is female, Tom is male, Odile is female, Sven is male, Edda is female`;

describe("kin", () => {
  test("every kin word is derived from parents, siblings and partners", async () => {
    const memory = await memoryOf(FAMILY);
    const expected = {
      siblings: ["Anna", "Bram"],
      sister: ["Anna"],
      "little brother": ["Bram"],
      mum: ["Mia"],
      grandmother: ["Gran"],
      uncle: ["Ulf"],
      aunt: ["Vera"],
      cousins: ["Yara"],
      nephew: ["Joss"],
      niece: [],
      husband: ["Rafe"],
      "mother-in-law": ["Odile"],
      "brothers-in-law": ["Sven", "Tom"],
    };
    for (const [word, people] of Object.entries(expected))
      expect(names(await memory.related("Edda", word)), word).toEqual(people);
    expect(names(await memory.related("Gran", "grandchildren"))).toEqual(["Anna", "Bram", "Edda", "Yara"]);
    expect(names(await memory.related("Joss", "great-grandmother"))).toEqual(["Gran"]);
    expect((await memory.current({ subject: "Edda", predicate: "sibling_of" })).facts).toEqual([]);
  });

  test("relationship names the tie from either side, with its path", async () => {
    const memory = await memoryOf(FAMILY);
    const [nephew, ...others] = await memory.relationship("Edda", "Joss");
    expect([nephew.name, others]).toEqual(["nephew", []]);
    expect(nephew.path.map(({ subject, object }) => `${subject}>${object}`)).toEqual([
      "Mia>Edda",
      "Mia>Anna",
      "Anna>Joss",
    ]);
    expect(names(await memory.relationship("Joss", "Edda"))).toEqual(["aunt"]);
    expect(names(await memory.relationship("Odile", "Edda"))).toEqual(["daughter-in-law"]);
    expect(await memory.relationship("Edda", "Edda")).toEqual([]);
    expect(await memory.relationship("Edda", "Nobody")).toEqual([]);
  });

  test("a half-sibling's half-sibling is no sibling, and a parent's partner may be a stepparent", async () => {
    const memory = await memoryOf(`Mia parent_of Edda, Finn parent_of Edda, Mia parent_of Joss, Gus parent_of Joss
      Gus parent_of Kit, Lena parent_of Kit, Mia partner_of Hal, Hal is male, Finn is male, Gus is male`);
    expect(names(await memory.related("Edda", "sibling"))).toEqual(["Joss"]);
    expect(names(await memory.related("Edda", "father"))).toEqual(["Finn"]);
    expect(await memory.relationship("Edda", "Kit")).toEqual([]);
    expect(names(await memory.relationship("Edda", "Hal"))).toEqual(["stepfather"]);
    expect(names(await memory.related("Hal", "stepchild"))).toEqual(["Edda", "Joss"]);
  });

  test("stated siblings whose known parents differ may be half ones, and pass nothing on for certain", async () => {
    const memory = await memoryOf(`Mia parent_of Ada, Mia parent_of Ben, Gus parent_of Ben, Gus parent_of Cleo
      Ada sibling_of Ben, Ben sibling_of Cleo`);
    expect(names(await memory.related("Ada", "sibling"))).toEqual(["Ben"]);
    expect(names(await memory.related("Ben", "sibling"))).toEqual(["Ada", "Cleo"]);
    expect(await memory.relationship("Ada", "Cleo")).toMatchObject([{ name: "sibling", assumes: expect.any(String) }]);
    await memory.assert(["Finn parent_of Ada", "Lena parent_of Cleo"].map(claimOf));
    expect(await memory.relationship("Ada", "Cleo")).toEqual([]);
    expect(names(await memory.related("Ada", "parent"))).toEqual(["Finn", "Mia"]);
  });

  test("what the facts do not settle is marked, and gives way to what they do", async () => {
    const memory = await memoryOf("Mia parent_of Edda, Mia partner_of Hal, Hal is male, Mia is f, Edda sibling_of Kit");
    expect(await memory.related("Edda", "father")).toMatchObject([{ name: "Hal", assumes: expect.any(String) }]);
    expect(await memory.related("Edda", "sister")).toMatchObject([{ name: "Kit", assumes: "Kit is female" }]);
    await memory.assert(["Edda stepdad Hal", "Edda sibling_of Anna", "Anna is woman"].map(claimOf));
    expect(await memory.related("Edda", "father")).toEqual([]);
    expect(names(await memory.related("Edda", "sister"))).toEqual(["Anna"]);
  });

  test("a couple who have parted are no longer partners or in-laws through their child", async () => {
    const memory = await memoryOf("Edda partner_of Rafe, Odile parent_of Rafe, Edda parent_of Kit, Rafe parent_of Kit");
    await memory.assert({ ...claimOf("Edda partner_of Rafe 2023-01-01"), stance: "ended" });
    expect(await memory.related("Edda", "partner")).toEqual([]);
    expect(await memory.related("Edda", "parent-in-law")).toEqual([]);
    expect(names(await memory.related("Edda", "parent-in-law", { asOf: "2021-01-01" }))).toEqual(["Odile"]);
  });

  test("kin words from notes can be asked for again, and take part in derivations", async () => {
    const script = {
      "My aunt is Yara.": "I | kin | Yara # aunt",
      "Yara's son is Kit.": "Yara | kin | Kit # son",
      "My brother is Bram.": "I | kin | Bram # brother",
      "Ulf's grandson is Bram.": "Ulf | kin | Bram # grandson",
      "My mentor is Noor.": "I | has attribute | Noor # mentor",
    };
    const memory = await openMemory({ model: scripted(script) });
    await memory.remember({ text: Object.keys(script).join(" "), speaker: "Edda" });
    expect(names(await memory.related("Edda", "auntie"))).toEqual(["Yara"]);
    expect(names(await memory.related("Bram", "aunt"))).toEqual(["Yara"]);
    expect(names(await memory.related("Edda", "cousin"))).toEqual(["Kit"]);
    expect(names(await memory.related("Edda", "grandparent"))).toEqual(["Ulf"]);
    expect(names(await memory.relationship("Yara", "Bram"))).toEqual(["nephew"]);
    expect(names(await memory.related("Edda", "mentor"))).toEqual(["Noor"]);
  });

  test("knownAt sees the ties and genders that were believed then", async () => {
    const clock = manualClock("2024-01-01");
    const memory = await memoryOf("Gran parent_of Mia, Gran is female", { clock });
    await memory.assert(claimOf("Mia parent_of Edda"));
    clock.set("2024-06-01");
    await memory.assert({ ...claimOf("Mia parent_of Edda 2024-06-01"), stance: "never" });
    expect(await memory.related("Edda", "grandma")).toEqual([]);
    expect(await memory.related("Edda", "grandma", { knownAt: "2024-03-01" })).toEqual([
      { name: "Gran", path: expect.any(Array) },
    ]);
  });
});

describe("work", () => {
  test("colleagues share an employer at the time asked", async () => {
    const memory = await memoryOf("Edda works_at Eskil, Joss works_at Eskil, Joss works_at Ombrel 2023-01-01");
    expect(await memory.related("Edda", "colleague")).toEqual([]);
    expect(names(await memory.related("Edda", "colleagues", { asOf: "2022-01-01" }))).toEqual(["Joss"]);
    expect(names(await memory.relationship("Edda", "Joss", { asOf: "2022-01-01" }))).toEqual(["colleague"]);
    expect(names(await memory.relationship("Eskil", "Edda"))).toEqual(["employee"]);
  });

  test("the management chain is followed all the way, nearest first", async () => {
    const memory = await memoryOf("Edda reports_to Noor, Noor reports_to Kit, Kit reports_to Ada, Edda friend_of Kit");
    expect((await memory.related("Edda", "reports_to")).map(({ name }) => name)).toEqual(["Noor", "Kit", "Ada"]);
    expect(names(await memory.related("Edda", "manager"))).toEqual(["Noor"]);
    expect(names(await memory.related("Ada", "reports_to", { direction: "in", depth: 2 }))).toEqual(["Kit", "Noor"]);
    expect(names(await memory.relationship("Edda", "Kit"))).toEqual(["friend", "indirect manager"]);
    expect(names(await memory.relationship("Ada", "Edda"))).toEqual(["indirect report"]);
  });

  test("a chain mixes kin words, predicates, topics and directions", async () => {
    const memory = await memoryOf(
      `${FAMILY}, Tom works_at Eskil, Noor works_at Eskil, Eskil founder Ada, Ada born Vell`,
    );
    const [employer] = await memory.query({ from: "Edda", path: ["sister", "partner", "works_at"] });
    expect([employer.name, employer.path.length]).toEqual(["Eskil", 4]);
    const founder = { relation: "has_attribute", topic: "founder" };
    expect(names(await memory.query({ from: "Tom", path: ["employer", founder, "born"] }))).toEqual(["Vell"]);
    const staff = { relation: "works_at", direction: "in" };
    expect(names(await memory.query({ from: "Eskil", path: [staff] }))).toEqual(["Noor", "Tom"]);
    expect(await memory.query({ from: "Edda", path: ["sister", "works_at"] })).toEqual([]);
  });

  test("a conflict on the path is flagged", async () => {
    const memory = await memoryOf("Edda works_at Eskil, Edda works_at Ombrel");
    expect(await memory.related("Edda", "employer")).toMatchObject([{ conflict: true }, { conflict: true }]);
  });
});

describe("bounds", () => {
  test("cycles end", async () => {
    const memory = await memoryOf(`a depends_on b, b depends_on c, c depends_on a, c depends_on d
      P parent_of Q, Q parent_of R, R parent_of P`);
    expect((await memory.related("a", "depends_on")).map(({ name }) => name)).toEqual(["b", "c", "d"]);
    expect(names(await memory.related("d", "depends_on", { direction: "in" }))).toEqual(["a", "b", "c"]);
    expect(await memory.related("P", "great-grandparent")).toEqual([]);
  });

  test("a hub gives no more than the limit, and hides no one from relationship", async () => {
    const staff = Array.from({ length: 150 }, (_, index) => `p${index} works_at Eskil, Mia parent_of p${index}`);
    const memory = await memoryOf(staff.join());
    expect(await memory.related("p0", "colleague")).toHaveLength(149);
    expect(await memory.related("p0", "sibling", { limit: 10 })).toHaveLength(10);
    expect(names(await memory.relationship("p0", "p149"))).toEqual(["colleague", "sibling"]);
  });

  test("bad input is refused by name", async () => {
    const memory = await memoryOf("Edda sibling_of Joss");
    await expect(memory.related("Edda", "adores")).rejects.toThrow(/^relation: "adores" is not a predicate/);
    await expect(memory.related("Edda", "sister", { direction: "in" })).rejects.toThrow(/go with a predicate/);
    await expect(memory.query({ from: "Edda", path: [] })).rejects.toThrow(/^path: needs/);
    await expect(memory.query({ from: "Edda", path: Array(13).fill("sibling") })).rejects.toMatchObject({
      code: "too_large",
    });
    await expect(memory.related("Edda", "sister", { signal: AbortSignal.abort() })).rejects.toMatchObject({
      code: "aborted",
    });
  });
});
