import { ok } from "node:assert";
import { randomUUID } from "node:crypto";
import type { Factline } from "../../src/index.js";
import { DAY } from "../../src/timeline/index.js";
import type { Row } from "./operations.js";
import { below } from "./timing.js";

const NOTES_PER_PERSON = 10;
const START = Date.parse("2022-01-01");
const WRITERS = 4;
const SYLLABLES = "ba ce di fo gu ha ke li mo nu pa re si to vu wa xe yi zo bru".split(" ");
const VOCABULARY = 4000;

const TEMPLATES = [
  { predicate: "located_in", says: "lives in", asks: "Where does # live?" },
  { predicate: "works_at", says: "works at", asks: "Where does # work?" },
  { predicate: "likes", says: "likes", asks: "What does # like?" },
] as const;

/** `recall` in one scope of that many notes: a sentence with a claim, then one of twelve made-up words. */
export async function recallRows(factline: Factline, episodes: number): Promise<Row[]> {
  const memory = factline.scope(randomUUID());
  const people = Math.ceil(episodes / NOTES_PER_PERSON);
  const remarks: string[][] = [];

  async function write(): Promise<void> {
    while (remarks.length < episodes) {
      const index = remarks.length;
      const remark = Array.from({ length: 12 }, anyWord);
      remarks.push(remark);
      const { predicate, says } = TEMPLATES[Math.floor(index / people) % TEMPLATES.length] ?? TEMPLATES[0];
      const claim = {
        subject: personOf(index % people),
        predicate,
        object: nameOf(`${predicate[1]}${wordOf(below(300))}`),
      };
      const text = `${claim.subject} ${says} ${claim.object}. ${nameOf(remark.join(" "))}.`;
      await memory.remember({ text, claims: [claim], eventTime: new Date(START + (index * DAY) / 10), wait: false });
    }
  }
  await Promise.all(Array.from({ length: WRITERS }, write));
  await factline.work({ scope: memory.scope });

  return [
    {
      name: "recall, by name",
      floor: "read",
      async run() {
        const { asks, predicate } = TEMPLATES[below(TEMPLATES.length)] ?? TEMPLATES[0];
        const person = personOf(below(people));
        const { facts, warnings } = await memory.recall(asks.replace("#", person));
        ok(!warnings && facts.some((fact) => fact.subject === person && fact.predicate === predicate));
      },
    },
    {
      name: "recall, by words",
      floor: "read",
      async run() {
        const { episodes, warnings } = await memory.recall(
          `What of ${remarks[below(remarks.length)]?.slice(0, 3).join(" ")}?`,
        );
        ok(!warnings && episodes.length > 0);
      },
    },
  ];
}

function wordOf(n: number): string {
  return [...(n + 20).toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");
}

/** A few words are common and most are rare, as in real text. */
function anyWord(): string {
  return `${wordOf(Math.floor(VOCABULARY ** (below(10_000) / 10_000)))}n`;
}

function personOf(n: number): string {
  return `${nameOf(`${wordOf(n % 97)}ra`)} ${nameOf(`${wordOf(n)}son`)}`;
}

function nameOf(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
