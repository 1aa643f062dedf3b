import { groupBy, uniqueBy } from "../collections.js";
import { clauseOf } from "../english/clauses.js";
import { type Slots, withoutLeadIn } from "../english/slots.js";
import { isStopWord, singularOf } from "../english/words.js";
import { contains, type HeldBelief, type Instant } from "../timeline/index.js";
import type { Concern } from "./concern.js";

const SCORE = 0.75;

/** Two topics of one subject that mean the same, so that two values hold where one should have replaced the other. */
export function duplicateTopics<Fact extends HeldBelief>(
  facts: readonly Fact[],
  now: Instant,
  slots: Slots,
  isSettled: (a: string, b: string) => boolean,
): Concern<Fact>[] {
  const topical = facts.filter((fact): fact is Fact & { topic: string } => fact.topic !== null && contains(fact, now));
  const byTopic = groupBy(topical, ({ topic }) => topic);
  const forms = new Map([...byTopic.keys()].map((topic) => [topic, formsOf(topic, slots)]));
  const filed = topical.flatMap((fact) => {
    const { meaning, abbreviations } = forms.get(fact.topic) ?? formsOf(fact.topic, slots);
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

function formsOf(topic: string, slots: Slots): { meaning: string; abbreviations: string[] } {
  const words = topic.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [topic];
  const bare = withoutLeadIn(topic);
  const slot = slots.named(topic) ?? slots.named(bare);
  const meant = (slot?.name ?? bare)
    .split(" ")
    .filter((word) => !isStopWord(word))
    .map(singularOf);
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
