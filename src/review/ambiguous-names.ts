import { groupBy, uniqueBy } from "../collections.js";
import { isUnnamedRelative } from "../english/kin-words.js";
import { entitiesOf, type HeldBelief, hasOwnKey, keyOf, shownName, type Term } from "../timeline/index.js";
import type { Concern } from "./concern.js";
import type { KnownEntity } from "./duplicate-entities.js";

const SCORE = 0.6;
const MOST_CANDIDATES = 5;

/** Names that have facts of their own only because they could be any of several. */
export function ambiguousNames<Fact extends HeldBelief>(
  entities: readonly KnownEntity[],
  facts: readonly Fact[],
  isSettled: (a: string, b: string) => boolean,
): Concern<Fact>[] {
  const ends = facts.flatMap((fact) => entitiesOf(fact).map(({ key }) => ({ key, fact })));
  const byEnd = groupBy(ends, ({ key }) => key);
  const factsOf = ({ key }: Term): Fact[] => byEnd.get(key)?.map(({ fact }) => fact) ?? [];
  const used = entities.filter(({ key }) => byEnd.has(key));
  const keyed = groupBy(used.filter(hasOwnKey), ({ name }) => keyOf(name));
  const people = used.filter(({ name, labels }) => labels.includes("Person") && /^[^']+ [^']+$/.test(name));
  const byFirstName = groupBy(people, ({ name }) => keyOf(name).split(" ")[0]);

  const namedRelatives = (unnamed: Term): Term[] =>
    factsOf(unnamed).flatMap((tie) => {
      const of = entitiesOf(tie).find(({ name }) => unnamed.name.startsWith(`${name}'s `));
      const alike = of
        ? factsOf(of).filter(({ predicate, topic }) => predicate === tie.predicate && topic === tie.topic)
        : [];
      return alike.flatMap(entitiesOf).filter((end) => end.key !== of?.key && !isUnnamedRelative(end));
    });
  const candidatesFor = (name: Term): Term[] =>
    isUnnamedRelative(name) ? namedRelatives(name) : (keyed.get(name.key) ?? byFirstName.get(name.key) ?? []);

  return used
    .filter((entity) => !hasOwnKey(entity))
    .map((entity) => ({
      entity,
      candidates: uniqueBy(candidatesFor(entity), ({ key }) => key)
        .filter(({ key }) => !isSettled(entity.key, key))
        .slice(0, MOST_CANDIDATES),
    }))
    .filter(({ candidates }) => candidates.length > 1)
    .map(({ entity, candidates }) => ({
      kind: "ambiguous_name",
      score: SCORE,
      reason: `"${entity.name}" could be any of ${candidates.length}, so it was joined to none.`,
      question: `Is ${entity.name} ${candidates.map(shownName).join(" or ")}?`,
      name: entity.name,
      facts: factsOf(entity).slice(0, MOST_CANDIDATES),
      candidates: candidates.map(({ name, key }) => ({ name, key })),
    }));
}
