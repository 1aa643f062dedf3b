import { groupBy } from "../collections.js";
import type { Fact, Factline } from "../index.js";

/** The scope that `npm start` fills. */
const DEMO = "factline-story";
const FACTS_LOOKED_AT = 1000;

/** All that the saved queries take. */
export type QueryParameters = Record<"scope" | "name" | "predicate" | "asOf" | "knownAt" | "noteId", string>;

/** Values from the scope itself, so that the queries have something to show. With no scope given, the demo's. */
export async function parametersFor(
  factline: Factline,
  given?: string,
  signal?: AbortSignal,
): Promise<QueryParameters> {
  const scopes = given ? [given] : await factline.scopes({ signal });
  const scope = scopes.includes(DEMO) ? DEMO : (scopes[0] ?? "your scope");
  const memory = factline.scope(scope);
  const { facts } = await memory.history({ limit: FACTS_LOOKED_AT, signal });
  const { times } = await memory.changes({ limit: 1, signal });
  const { notes } = await memory.notes({ signal });

  // Only someone with a sibling has an answer to every query.
  const family = facts.filter(({ predicate }) => predicate === "sibling_of").flatMap(endsOf);
  const names = family.length > 0 ? family : facts.map((fact) => endsOf(fact)[0]);
  const ends = groupBy(facts.flatMap(endsOf), (end) => end);
  const name = commonest(names, (end) => ends.get(end)?.length ?? 0) ?? "a name";
  const own = groupBy(
    facts.filter((fact) => endsOf(fact)[0] === name),
    ({ predicate }) => predicate,
  );
  const knownAt = times[0] ?? new Date().toISOString();
  return {
    scope,
    name,
    predicate: commonest([...own.keys()], (predicate) => own.get(predicate)?.length ?? 0) ?? "sibling_of",
    asOf: facts.findLast(({ status }) => status === "superseded")?.validFrom ?? knownAt,
    knownAt,
    noteId: notes.find(({ text }) => text !== null)?.noteId ?? "a note's id",
  };
}

function endsOf({ subject, subjectKey, object, objectKey }: Fact): [string, string] {
  return [subjectKey ?? subject, objectKey ?? object];
}

function commonest<Item>(items: readonly Item[], countOf: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => countOf(b) - countOf(a))[0];
}
