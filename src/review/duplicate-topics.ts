import { groupBy, uniqueBy } from "../collections.js";
import { clauseOf } from "../english/clauses.js";
import { contains, type HeldBelief, type Instant } from "../timeline/index.js";
import type { Concern } from "./concern.js";

const SCORE = 0.75;

/** Words that a topic can gain or lose and still mean the same. */
const FILLER = new Set(
  (
    "the of current main primary default preferred favourite favorite usual total number count amount provider vendor " +
    "service platform system engine tool software app method channel address level type"
  ).split(" "),
);

/** Each word stands for the first of its line. */
const SYNONYMS = new Map(
  [
    "database db datastore dbms",
    "cloud hosting host",
    "phone telephone tel mobile cell cellphone",
    "email mail",
    "plan tier subscription",
    "editor ide",
    "salary pay wage",
    "price cost",
    "status state",
    "deadline due",
    "color colour",
    "car vehicle",
    "headcount employee staff",
    "billing invoice invoicing",
    "contact communication",
    "chat messaging",
  ].flatMap((line) => line.split(" ").map((word, _, [first = word]): [string, string] => [word, first])),
);

/** Two topics of one subject that mean the same, so that two values hold where one should have replaced the other. */
export function duplicateTopics<Fact extends HeldBelief>(
  facts: readonly Fact[],
  now: Instant,
  isSettled: (a: string, b: string) => boolean,
): Concern<Fact>[] {
  const topical = facts.filter((fact): fact is Fact & { topic: string } => fact.topic !== null && contains(fact, now));
  const byTopic = groupBy(topical, ({ topic }) => topic);
  const forms = new Map([...byTopic.keys()].map((topic) => [topic, formsOf(topic)]));
  const filed = topical.flatMap((fact) => {
    const { meaning, abbreviations } = forms.get(fact.topic) ?? formsOf(fact.topic);
    const place = (form: string): string => JSON.stringify([fact.subject.key, fact.predicate, form]);
    return [meaning, ...abbreviations].map((form) => ({ fact, place: place(form), isWhole: form === meaning }));
  });

  const pairs = [...groupBy(filed, ({ place }) => place).values()]
    .flatMap((alike) =>
      alike.filter(({ isWhole }) => isWhole).flatMap((a) => alike.map((b) => [a.fact, b.fact] as const)),
    )
    // A note that gives both knows them to be two things.
    .filter(([a, b]) => a.topic !== b.topic && a.object.key !== b.object.key && !areFromOneNote(a, b))
    .filter(([a, b]) => !isSettled(a.topic, b.topic));

  return uniqueBy(pairs, (pair) =>
    pair
      .map(({ id }) => id)
      .sort()
      .join(),
  ).map(([a, b]) => {
    const lead = (byTopic.get(a.topic)?.length ?? 0) - (byTopic.get(b.topic)?.length ?? 0) || b.from - a.from;
    const [from, to] = lead > 0 ? [b.topic, a.topic] : [a.topic, b.topic];
    return {
      kind: "duplicate_topic",
      score: SCORE,
      reason: `The topics "${from}" and "${to}" seem to mean the same, and two values hold: ${clauseOf(a)}, and ${clauseOf(b)}.`,
      question: `Do "${from}" and "${to}" mean the same here?`,
      facts: [a, b],
      alias: { kind: "topic", from: { key: from, name: from }, to: { key: to, name: to } },
    };
  });
}

function areFromOneNote(a: HeldBelief, b: HeldBelief): boolean {
  return a.episodeId === b.episodeId && a.statedAt === b.statedAt;
}

function formsOf(topic: string): { meaning: string; abbreviations: string[] } {
  const words = topic.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [topic];
  const stems = words.map((word) => word.replace(/ies$/, "y").replace(/(?<=\p{L}{2}[^su])s$/u, ""));
  const telling = stems.filter((stem) => !FILLER.has(stem));
  const meant = (telling.length > 0 ? telling : stems).map((stem) => SYNONYMS.get(stem) ?? stem);
  const [only = ""] = meant;
  return {
    meaning: [...new Set(meant)].sort().join(" "),
    abbreviations: [
      ...(words.length > 1 ? [words.map((word) => word[0]).join(""), words.join("")] : []),
      ...(meant.length === 1
        ? [3, 4, 6].filter((length) => only.length > length + 2).map((length) => only.slice(0, length))
        : []),
    ],
  };
}
