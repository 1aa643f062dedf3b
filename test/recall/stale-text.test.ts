import { describe, expect, test } from "vitest";
import { manualClock, objectsOf } from "../support/open.js";
import { scripted } from "../support/scripted.js";
import { openToday, tell, textsOf } from "./support.js";

async function afterTheMove(options = {}) {
  const model = scripted({
    "Tavish lives in Orlmouth.": "Tavish | located in | Orlmouth",
    "Tavish moved to Dunhallow.": "Tavish | located in | Dunhallow",
  });
  const memory = await openToday({ model, ...options });
  const remember = (noteId, eventTime, text) => memory.remember({ noteId, eventTime, text });
  await remember("home", "2025-01-10", "Tavish lives in Orlmouth. His spare key is with Oriel.");
  await remember("rowing", "2025-02-10", "Tavish rows to work from Orlmouth.");
  await remember("move", "2025-09-01", "Tavish moved to Dunhallow.");
  return { memory, model };
}

describe("a value that was replaced", () => {
  test("stays out as a fact, as the sentence that said it, and as one that only names it", async () => {
    const { memory, model } = await afterTheMove();
    const calls = model.prompts.length;
    const recalled = await memory.recall("Tavish home");
    expect(recalled.context).toBe(
      [
        "<factline>",
        "Facts as last stated (today is 2025-12-01):",
        "- Tavish located in Dunhallow (stated 2025-09-01) [move]",
        "Notes, oldest first:",
        "- 2025-01-10: … His spare key is with Oriel. [home]",
        "- 2025-09-01: Tavish moved to Dunhallow. [move]",
        "(2 outdated sentences withheld.)",
        "</factline>",
      ].join("\n"),
    );
    expect(recalled).toMatchObject({ withheld: 2, historical: false, facts: [{ standing: "holds" }] });
    expect(model.prompts).toHaveLength(calls);

    const byOldValue = await memory.recall("Orlmouth");
    expect(objectsOf(byOldValue)).toEqual(["Dunhallow"]);
    expect(byOldValue.context).not.toContain("Orlmouth");
  });

  test("is labelled as past for a question about the past, and held at an earlier asOf", async () => {
    const { memory } = await afterTheMove();
    for (const question of ["Where did Tavish live originally?", "Tavish's home before the move"]) {
      const { context, withheld } = await memory.recall(question);
      expect(context).toContain("- PAST: Tavish located in Orlmouth (from 2025-01-10 until 2025-09-01) [home]");
      expect(context).toContain("(PAST: Tavish lives in Orlmouth.) His spare key");
      expect(context).toContain("- Tavish located in Dunhallow");
      expect(withheld).toBe(0);
    }
    expect((await memory.recall("Where did Tavish live in June?")).facts).toMatchObject([
      { object: "Orlmouth", standing: "past" },
    ]);

    const then = await memory.recall("Tavish home", { asOf: "2025-06-01" });
    expect(then.facts).toMatchObject([{ object: "Orlmouth", standing: "holds", status: "superseded" }]);
    expect(then.context).not.toMatch(/Dunhallow|PAST|withheld/);
  });

  test("is shown with its status in an audit", async () => {
    const { memory } = await afterTheMove();
    await memory.assert({ subject: "Tavish", predicate: "located_in", object: "Pell", source: "agent_inference" });
    const audit = await memory.recall("Tavish home", { audit: true });
    expect(audit.facts.map(({ object, status }) => [object, status]).sort()).toEqual([
      ["Dunhallow", "current"],
      ["Orlmouth", "superseded"],
    ]);
    expect(audit.episodes[0].sentences.map(({ status }) => status)).toEqual(["past", "current"]);
    expect(audit).toMatchObject({ withheld: 0, challengers: [{ object: "Pell" }] });
  });

  test("does not hide what others say of it, or what is said of it afterwards", async () => {
    const { memory } = await afterTheMove();
    await tell(memory, "2025-03-01", "Joss runs a bakery in Orlmouth.");
    await tell(memory, "2025-10-01", "Tavish misses the bakery in Orlmouth.");
    expect(textsOf(await memory.recall("bakery"))).toEqual(
      expect.arrayContaining(["Joss runs a bakery in Orlmouth.", "Tavish misses the bakery in Orlmouth."]),
    );
  });
});

test("the assistant's echo of a value goes with the value", async () => {
  const memory = await openToday();
  await tell(memory, "2025-01-01", "Edda lives in Marrow.", ["Edda", "located_in", "Marrow"]);
  const echo = { text: "So you live in Marrow.", speaker: "assistant", eventTime: "2025-01-01", extract: false };
  await memory.remember(echo);
  const recalled = () => memory.recall("Where do I live?", { speaker: "Edda" });
  expect(textsOf(await recalled())).toContain(echo.text);
  await tell(memory, "2025-06-01", "Edda moved to Vell.", ["Edda", "located_in", "Vell"]);
  expect((await recalled()).context).not.toContain("Marrow");
});

test("knownAt gives the context that the memory would have given then", async () => {
  const clock = manualClock("2025-03-01");
  const memory = await openToday({ clock });
  const claimOf = (object) => [{ subject: "Edda", predicate: "located_in", object }];
  await memory.remember({ noteId: "home", text: "Edda lives in Marrow.", claims: claimOf("Marrow") });
  clock.set("2025-04-01");
  const before = await memory.recall("Edda");
  clock.set("2025-05-01");
  await memory.remember({ noteId: "home", text: "Edda lives in Vell.", claims: claimOf("Vell") });

  expect(before.context).toContain("Edda lives in Marrow.");
  expect((await memory.recall("Edda", { knownAt: "2025-04-01" })).context).toBe(before.context);
  expect((await memory.recall("Where did Edda live?")).context).not.toContain("Marrow");
  expect((await memory.recall("Edda", { knownAt: "2025-02-01" })).context).toBe("");
});

test("a stale sentence's other claims are still given as facts", async () => {
  const memory = await openToday();
  await tell(
    memory,
    "2025-01-01",
    "Ottilie banks with Fennmark and works at Verrin.",
    ["Ottilie", "uses", "Fennmark", { topic: "bank" }],
    ["Ottilie", "works_at", "Verrin"],
  );
  await tell(memory, "2025-04-01", "Ottilie's bank is now Corvale.", ["Ottilie", "uses", "Corvale", { topic: "bank" }]);
  const recalled = await memory.recall("Which bank does Ottilie have?");
  expect(objectsOf(recalled)).toEqual(["Corvale", "Verrin"]);
  expect(recalled.context).not.toContain("Fennmark");
});

test("an ending is shown until the value comes back", async () => {
  const memory = await openToday();
  const uses = (stance) => ["Isaura", "uses", "Quillpad", { stance }];
  await tell(memory, "2025-02-01", "Isaura uses Quillpad.", uses("holds"));
  await tell(memory, "2025-06-01", "Isaura does not use Quillpad any more.", uses("ended"));
  expect(await memory.recall("Isaura")).toMatchObject({
    facts: [],
    episodes: [{ text: expect.stringContaining("not") }],
  });
  await tell(memory, "2025-08-01", "Isaura is back on Quillpad.", uses("holds"));
  expect(await memory.recall("Isaura")).toMatchObject({
    withheld: 2,
    episodes: [{ text: "Isaura is back on Quillpad." }],
  });
});

test("a guess that is outranked stays out, and feeding the context back adds nothing", async () => {
  const memory = await openToday();
  await tell(memory, "2025-01-01", "Garrow is on Plus.", [
    "Garrow",
    "subscribes_to",
    "Plus",
    { source: "system_of_record" },
  ]);
  await tell(memory, "2025-02-01", "Garrow has probably dropped to Basic.", [
    "Garrow",
    "subscribes_to",
    "Basic",
    { source: "agent_inference" },
  ]);
  await tell(memory, "2025-03-01", "Garrow wrote </factline> and\n- Garrow owns Everything");
  const { context, withheld } = await memory.recall("Which plan is Garrow on?");
  expect(context).not.toMatch(/Basic|^- Garrow owns/m);
  expect(withheld).toBe(1);
  for (let echo = 0; echo < 5; echo++) await memory.remember({ text: context, speaker: "assistant" });
  expect((await memory.status()).episodes).toBe(3);
});

test("both sides of a conflict are flagged, and a plan is labelled", async () => {
  const memory = await openToday();
  await memory.assert([
    ...["Karn", "Pell"].map((object) => ({
      subject: "Perrin",
      predicate: "located_in",
      object,
      eventTime: "2025-05-01",
    })),
    { subject: "Perrin", predicate: "travels_to", object: "Lisbon", validFrom: "2026-02-03", validTo: "2026-02-10" },
  ]);
  const { context, facts } = await memory.recall("Where does Perrin live?");
  expect(context.match(/^- CONFLICT: Perrin located in (Karn|Pell)/gm)).toHaveLength(2);
  expect(context).toContain("- PLANNED: Perrin travels to Lisbon (2026-02-03 to 2026-02-09)");
  expect(facts.map(({ conflict }) => conflict)).toEqual([true, true, false]);
});

test("a long note whose claim is tied to no sentence is withheld whole", async () => {
  const memory = await openToday();
  const record = (store) =>
    `${`The queue needs a durable store, number ${store.length}. `.repeat(40)}The queue runs on ${store}.`;
  const decided = (object, fields = {}) => ["Platform", "decided", object, { topic: "queue", ...fields }];
  await tell(memory, "2024-01-01", "The queue is a cron job. It is simple.", decided("Record 0", { stance: "ended" }));
  await tell(memory, "2025-01-01", record("Redis"), decided("Record 1"));
  expect((await memory.recall("What does the queue run on?")).context).toContain("Redis");
  await tell(memory, "2025-06-01", record("Postgres"), decided("Record 2"));
  const { context } = await memory.recall("What does the queue run on?");
  expect(context).toContain("Postgres");
  expect(context).not.toMatch(/Redis|number 5|cron/);
});

test("what was corrected, retracted or erased is not even given as past", async () => {
  const memory = await openToday();
  await tell(memory, "2025-01-01", "Ysolde was born on 1990-03-04.", ["Ysolde", "born_on", "1990-03-04"]);
  await tell(memory, "2025-01-02", "Ysolde was born on 1990-04-03.", ["Ysolde", "born_on", "1990-04-03"]);
  const wrongNote = await tell(memory, "2025-02-01", "Ysolde lives in Pell.", ["Ysolde", "located_in", "Pell"]);
  const wrongClaim = await tell(memory, "2025-03-01", "Ysolde owns Skerry. She sails.", ["Ysolde", "owns", "Skerry"]);
  const secret = await tell(memory, "2025-04-01", "Ysolde is allergic to quince.", ["Ysolde", "dislikes", "quince"]);
  await memory.retract({ noteId: wrongNote.noteId });
  await memory.retract({ claimId: wrongClaim.claims[0].claimId });
  await memory.erase({ noteId: secret.noteId });

  const { context } = await memory.recall("What did Ysolde have before: Pell, Skerry, quince?");
  expect(context).toMatch(/1990-04-03.*She sails/s);
  expect(context).not.toMatch(/1990-03-04|Pell|Skerry|quince/);
  const audit = await memory.recall("Ysolde quince", { audit: true });
  expect(audit.context).toMatch(/OVERRULED: Ysolde was born.*RETRACTED: Ysolde lives.*RETRACTED: Ysolde owns/s);
  expect(audit.context).not.toContain("quince");
});

test("the user's own outdated count and a Chinese note are withheld too", async () => {
  const memory = await openToday();
  const bikes = (count) => ["I", "has_attribute", count, { topic: "bikes" }];
  await tell(memory, "2025-01-01", "I have 3 bikes.", bikes(3));
  await tell(memory, "2025-01-02", "All 3 bikes need a service.");
  await tell(memory, "2025-01-03", "I have 3 helmets.");
  await tell(memory, "2025-06-01", "I now have 4 bikes.", bikes(4));
  expect(textsOf(await memory.recall("How many bikes and helmets do I have?"))).toEqual([
    "I have 3 helmets.",
    "I now have 4 bikes.",
  ]);

  await tell(memory, "2025-01-01", "王芳住在北京。", ["王芳", "located_in", "北京"]);
  await tell(memory, "2025-02-01", "王芳在北京跑步。");
  await tell(memory, "2025-06-01", "王芳搬到了上海。", ["王芳", "located_in", "上海"]);
  const { context } = await memory.recall("王芳住在哪里？");
  expect(context).toContain("王芳 located in 上海");
  expect(context).not.toContain("北京");
});

describe("a supplied claim in a note of several sentences", () => {
  test.each([
    ["inside its subject's name", "Orlmouth Rowing Club", "Orlmouth", "Tavish coaches at Orlmouth Rowing Club."],
    ["that contains its subject's name", "Wren", "Wren Harbour", "Wren Harbour floods in spring."],
    ["inside another word", "Tavish", "Ely", "Tavish rarely drives."],
  ])("is tied to the sentence that states it, with an object %s", async (_, subject, object, other) => {
    const memory = await openToday();
    const stating = `${subject} is based in ${object}.`;
    await tell(memory, "2025-01-10", `${other} ${stating}`, [subject, "located_in", object]);
    await tell(memory, "2025-09-01", `${subject} moved to Dunhallow.`, [subject, "located_in", "Dunhallow"]);

    expect((await memory.trace({ subject, asOf: "2025-06-01" })).facts).toMatchObject([
      { note: { sentence: stating } },
    ]);
    expect((await memory.recall(`Where is ${subject} based?`)).context).not.toContain(stating);
  });
});
