import { match } from "ts-pattern";
import { uniqueBy } from "../collections.js";
import { type KinWord, wordFor } from "../english/kin-words.js";
import {
  type BeliefFilter,
  claimsBySubject,
  entitiesByKey,
  entitiesByPrefix,
  findFacts,
  type ScopeTransaction,
} from "../graph/index.js";
import type { Acquaintance } from "../reader/index.js";
import { familyOf, type Instant, isKnown, type Term, topicOf } from "../timeline/index.js";

const NAMESAKES = 50;

/** Answers the reader's checks from the graph. */
export function acquaintanceIn(tx: ScopeTransaction): Acquaintance {
  const naming = tx.naming();
  const kinds = new Map<string, string[]>();

  async function tiedTo(entity: Term, filter: BeliefFilter): Promise<Term[]> {
    const { key } = naming.entity(entity);
    const facts = await findFacts(tx, { ...filter, keys: [key] });
    return facts.map(({ subject, object }) => (subject.key === key ? object : subject));
  }

  async function relativesOf(person: Term, word: KinWord, asOf: Instant): Promise<Term[]> {
    const filter = match(word.kin)
      .returnType<BeliefFilter>()
      .with("sibling", () => ({ predicates: ["sibling_of"] }))
      .with("partner", () => ({ predicates: ["partner_of"] }))
      .with("child", () => ({ predicates: ["parent_of"] }))
      .with("parent", () => ({ predicates: ["parent_of"], direction: "in" }))
      .otherwise(() => ({ predicates: ["has_attribute"], topic: topicOf(wordFor(word)) }));
    const relatives = await tiedTo(person, { ...filter, asOf });
    if (!word.gender || filter.topic || relatives.length === 0) return relatives;
    const genders = await findFacts(tx, {
      keys: relatives.map(({ key }) => key),
      predicates: ["has_attribute"],
      topic: "gender",
    });
    const genderOf = ({ key }: Term): string | undefined =>
      genders.findLast(({ subject }) => subject.key === key)?.object.key;
    // A person has one partner, so "my wife" is she unless he is known to be a man. A sibling might be anyone.
    return relatives.filter(
      (relative) => (genderOf(relative) ?? (word.kin === "partner" && word.gender)) === word.gender,
    );
  }

  return {
    relativesOf,
    employersOf: (person, asOf) => tiedTo(person, { predicates: ["works_at"], asOf }),
    async kindsOf({ key }) {
      const known = kinds.get(key) ?? (await entitiesByKey(tx, naming.spellings(key))).flatMap(({ labels }) => labels);
      kinds.set(key, known);
      return known;
    },
    async peopleCalled({ key }) {
      const entities = (
        await Promise.all([entitiesByKey(tx, [key]), entitiesByPrefix(tx, `${key} `, NAMESAKES)])
      ).flat();
      const people = entities.filter(({ labels }) => labels.includes("Person")).map(({ key, name }) => ({ key, name }));
      return uniqueBy(people, (person) => naming.entity(person).key);
    },
    async slotsOf(subject, predicate) {
      const claims = await claimsBySubject(tx, naming.spellings(subject.key), [familyOf(predicate)]);
      return naming
        .apply(claims.filter((claim) => isKnown(claim)))
        .sort((a, b) => b.eventTime - a.eventTime)
        .flatMap(({ topic, object, sentence }) => (topic === null ? [] : [{ topic, object, sentence }]));
    },
  };
}
