import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "csv-parse/sync";
import { type Assertion, Factline, type Memory } from "../../src/index.js";
import { halfOf, share, withRig } from "../support/rig.js";

type Row = Record<"id" | "query" | "target_text" | "story_edges" | "edge_types" | "genders", string>;

interface Outcome {
  hops: number;
  isNamedFirst: boolean;
  isRelated: boolean;
  isAssumed: boolean;
}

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

async function run(memory: Memory, row: Row): Promise<Outcome> {
  const people = row.genders.split(",").map((entry) => entry.split(":"));
  const nameAt = (index: string | undefined): string => people[Number(index)]?.[0] ?? "";
  const words = quoted(row.edge_types);
  const ties = [...row.story_edges.matchAll(/(\d+), (\d+)/g)].map(([, from, to], index) =>
    tieOf(nameAt(from), words[index] ?? "", nameAt(to)),
  );
  const genders = people.map(
    ([subject = "", object]): Assertion => ({ subject, predicate: "has_attribute", topic: "gender", object }),
  );
  await memory.assert([...ties, ...genders]);

  const [person = "", other = ""] = quoted(row.query);
  const [first] = await memory.relationship(person, other);
  const isNamedFirst = first?.name === row.target_text;
  const isRelated = (await memory.related(person, row.target_text)).some(({ name }) => name === other);
  if (values.misses && !(isNamedFirst && isRelated))
    console.log(`${words.join(", ")}: ${first?.name} for ${row.target_text}; related ${isRelated}`);
  await memory.drop();
  return { hops: words.length, isNamedFirst, isRelated, isAssumed: Boolean(first?.assumes) };
}

await withRig("kinship", [], async ({ options }) => {
  const rows = parse<Row>(readFileSync(join(folder, "gold_edges_2_3_hops.csv")), { columns: true });
  const factline = await Factline.open(options);
  const outcomes: Outcome[] = [];
  try {
    for (const row of rows.filter(({ id }) => halfOf(id) === values.half))
      outcomes.push(await run(factline.scope(`clutrr-${randomUUID()}`), row));
  } finally {
    await factline.close();
  }

  console.log(`CLUTRR from gold edges, ${values.half} half\n`);
  console.log("| hops | `relationship` names it first | `related` finds the person | marked `assumes` |");
  console.log("| --- | --- | --- | --- |");
  for (const hops of [2, 3, "all"]) {
    const some = outcomes.filter((outcome) => hops === "all" || outcome.hops === hops);
    const cells = (["isNamedFirst", "isRelated", "isAssumed"] as const).map((measure) =>
      share(some.filter((outcome) => outcome[measure]).length, some.length),
    );
    console.log(`| ${hops} | ${cells.join(" | ")} |`);
  }
});
