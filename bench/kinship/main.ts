import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "csv-parse/sync";
import { type Assertion, Factline, type Memory } from "../../src/index.js";
import { halfOf, share, withRig } from "../support/rig.js";

type Row = Record<"id" | "query" | "target_text" | "story_edges" | "edge_types" | "genders", string>;

interface Story {
  claims: Assertion[];
  words: string[];
  person: string;
  other: string;
  label: string;
}

interface Outcome {
  hops: number;
  isMislabelled: boolean;
  isInLaw: boolean;
  isNamedFirst: boolean;
  isRelated: boolean;
  isAssumed: boolean;
}

const BATCH = 50;
/** CLUTRR calls a man's child's mother's father his father. These stories are scored as labelled, and also apart. */
const IN_LAW_AS_PARENT = /^(son|daughter) (mother|father) (mother|father): (mother|father)$/;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { half: { type: "string", default: "held-out" }, misses: { type: "boolean" } },
});
const [folder] = positionals;
if (!folder) throw new Error("Usage: npm run bench:kinship -- <CLUTRR folder> [--half dev] [--misses]");

const quoted = (text: string): string[] => text.match(/(?<=[(,[] ?')[^']+/g) ?? [];

/** "`relative` is `person`'s `word`". */
function tieOf(person: string, word: string, relative: string): Assertion {
  if (/^(son|daughter)$/.test(word)) return { subject: person, predicate: "parent_of", object: relative };
  if (/^(father|mother)$/.test(word)) return { subject: relative, predicate: "parent_of", object: person };
  if (/^(brother|sister)$/.test(word)) return { subject: person, predicate: "sibling_of", object: relative };
  if (/^(husband|wife)$/.test(word)) return { subject: person, predicate: "partner_of", object: relative };
  const stated = { predicate: "has_attribute", objectKind: "entity", alongside: true } as const;
  return { ...stated, subject: person, topic: word, object: relative };
}

/** Stories reuse first names, so each name has its story's id. An edge with no type is a distractor, and is left out. */
function storyOf(row: Row): Story {
  const people = row.genders.split(",").map((entry) => entry.split(":"));
  const named = (name = ""): string => `${name} ${row.id}`;
  const edges = [...row.story_edges.matchAll(/(\d+), (\d+)/g)];
  const words = quoted(row.edge_types);
  const ties = words.map((word, index) => {
    const [from = "", to = ""] = edges[index]?.slice(1).map((place) => named(people[Number(place)]?.[0])) ?? [];
    return tieOf(from, word, to);
  });
  const genders = people.map(
    ([name, object]): Assertion => ({ subject: named(name), predicate: "has_attribute", topic: "gender", object }),
  );
  const [person = "", other = ""] = quoted(row.query).map(named);
  return { claims: [...ties, ...genders], words, person, other, label: row.target_text };
}

async function run(memory: Memory, { words, person, other, label }: Story): Promise<Outcome> {
  const [first] = await memory.relationship(person, other);
  const isNamedFirst = first?.name === label;
  const isRelated = (await memory.related(person, label)).some(({ name }) => name === other);
  if (values.misses && !(isNamedFirst && isRelated))
    console.log(`${words.join(", ")}: ${first?.name} for ${label}; related ${isRelated}`);
  return {
    hops: words.length,
    isMislabelled: IN_LAW_AS_PARENT.test(`${words.join(" ")}: ${label}`),
    ...{ isNamedFirst, isRelated, isAssumed: Boolean(first?.assumes), isInLaw: first?.name === `${label}-in-law` },
  };
}

await withRig("kinship", [], async ({ options }) => {
  const rows = parse<Row>(readFileSync(join(folder, "gold_edges_2_3_hops.csv")), { columns: true });
  const stories = rows.filter(({ id }) => halfOf(id) === values.half).map(storyOf);
  const factline = await Factline.open(options);
  const outcomes: Outcome[] = [];
  try {
    const memory = factline.scope(`clutrr-${values.half}`);
    await memory.drop();
    for (let start = 0; start < stories.length; start += BATCH)
      await memory.assert(stories.slice(start, start + BATCH).flatMap(({ claims }) => claims));
    for (const story of stories) outcomes.push(await run(memory, story));
  } finally {
    await factline.close();
  }

  const groups = {
    "2 hops": outcomes.filter(({ hops }) => hops === 2),
    "3 hops": outcomes.filter(({ hops }) => hops === 3),
    all: outcomes,
    "an in-law labelled as a parent": outcomes.filter(({ isMislabelled }) => isMislabelled),
    "the rest": outcomes.filter(({ isMislabelled }) => !isMislabelled),
  };
  console.log(`CLUTRR from gold edges, ${values.half} half\n`);
  console.log("| stories | `relationship` names it first | `related` finds the person | `assumes` | says in-law |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const [name, some] of Object.entries(groups)) {
    const cells = (["isNamedFirst", "isRelated", "isAssumed", "isInLaw"] as const).map((measure) =>
      share(some.filter((outcome) => outcome[measure]).length, some.length),
    );
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  }
});
