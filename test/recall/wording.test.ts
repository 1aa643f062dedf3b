import { expect, test } from "vitest";
import { objectsOf } from "../support/open.js";
import { openToday, tell, textsOf } from "./support.js";

test("a note is quoted as it was written, and no spelling of the fence gets out of it", async () => {
  const memory = await openToday();
  const link = "The dashboard is at https://example.test/d/ops?orgId=7&from=now-6h!Really.";
  await tell(memory, "2025-01-01", link);
  expect(textsOf(await memory.recall("dashboard"))).toEqual([link]);

  await tell(memory, "2025-01-02", "The parser chokes on <factline> and </FACTLINE> and < /factline >.");
  const { context } = await memory.recall("parser");
  expect(context.match(/<\s*\/?factline/gi)).toEqual(["<factline", "</factline"]);
  await memory.remember({ text: context });
  expect((await memory.status()).episodes).toBe(2);
});

test.each(["2025-03-04T07:30+09:00", "2025-03-04T19:00-05:00"])(
  "a fact said at %s has its note's day",
  async (time) => {
    const memory = await openToday();
    await tell(memory, time, "Odalys joined Brindlecote today.", ["Odalys", "works_at", "Brindlecote"]);
    expect((await memory.recall("Odalys")).context.match(/2025-03-\d\d/g)).toEqual(["2025-03-04", "2025-03-04"]);
  },
);

test("a longer name does not make a sentence outdated", async () => {
  const memory = await openToday();
  const prefers = (object) => ["Pim", "prefers", object, { topic: "language" }];
  await tell(memory, "2025-01-01", "Pim prefers C, and lives in York.", prefers("C"), ["Pim", "located_in", "York"]);
  const others = ["Pim teaches C# on Mondays.", "Pim teaches in New York each summer."];
  for (const text of [...others, "Pim teaches C to the apprentices."]) await tell(memory, "2025-02-01", text);
  await tell(memory, "2025-06-01", "Pim prefers C++, and lives in Vell.", prefers("C++"), [
    "Pim",
    "located_in",
    "Vell",
  ]);
  expect(textsOf(await memory.recall("teaches")).filter((text) => text.includes("teaches"))).toEqual(others);
});

test("a user's word against a system of record is shown as a dispute", async () => {
  const memory = await openToday();
  await tell(memory, "2025-01-01", "Garrow is on Plus.", [
    "Garrow",
    "subscribes_to",
    "Plus",
    { source: "system_of_record" },
  ]);
  await tell(memory, "2025-02-01", "Garrow says that they pay for Basic.", ["Garrow", "subscribes_to", "Basic"]);
  const recalled = await memory.recall("Which plan is Garrow on?");
  expect(recalled).toMatchObject({ withheld: 0, facts: [{ object: "Plus" }] });
  expect(recalled.context).toContain("(DISPUTES THE RECORD: Garrow says that they pay for Basic.)");
});

test("acknowledgements, old requests, genders and repeated names take no room", async () => {
  const memory = await openToday();
  const news = "My sister Priya wants dinner at a place with a garden.";
  const turns = [news, "Noted.", "Book me dinner with Priya for Friday.", "Lovely!"];
  for (const [index, text] of turns.entries()) {
    const speaker = index % 2 === 0 ? "Liesl" : "assistant";
    await memory.remember({ text, speaker, conversation: "chat", eventTime: "2025-01-01", extract: false });
  }
  await memory.assert([
    { subject: "Priya", predicate: "has_attribute", topic: "name", object: "Priya" },
    { subject: "Priya", predicate: "has_attribute", topic: "gender", object: "female" },
    { subject: "Priya", predicate: "likes", object: "ramen" },
  ]);
  const recalled = await memory.recall("Where should I take Priya for dinner?", { speaker: "Liesl", explain: true });
  expect([textsOf(recalled), objectsOf(recalled)]).toEqual([[news], ["ramen"]]);
  expect(recalled.explain).toMatchObject({ words: ["take", "priya", "dinner"], entities: ["Priya"], period: null });
  expect(recalled.explain.notes.map(({ outcome }) => outcome).sort()).toEqual([...Array(3).fill("left out"), "quoted"]);
});

test("a question about a speaker finds what they said, and not what was said to them", async () => {
  const memory = await openToday();
  const say = (speaker, text) => memory.remember({ speaker, text, eventTime: "2025-01-01", extract: false });
  await say("Joss", "Edda, I paint boats on most weekends.");
  await say("Edda Marrow", "These days I paint birds on most weekends.");
  const { episodes, explain } = await memory.recall("What does Edda paint?", { limit: 1, explain: true });
  expect(episodes).toMatchObject([{ speaker: "Edda Marrow" }]);
  expect(explain.meaning).toBe("What does I paint?");
});
