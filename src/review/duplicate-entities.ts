import { distance } from "fastest-levenshtein";
import { groupBy, uniqueBy } from "../collections.js";
import { LEGAL_FORMS } from "../english/words.js";
import { type HeldBelief, keyOf, SELF, type Term } from "../timeline/index.js";
import type { Concern } from "./concern.js";

export interface KnownEntity extends Term {
  readonly labels: readonly string[];
}

interface Named extends KnownEntity {
  /** Without accents, punctuation, titles and legal forms. */
  readonly words: readonly string[];
}

interface Likeness {
  readonly score: number;
  readonly reason: string;
  readonly pairs: (entities: readonly Named[]) => [Named, Named][];
}

const FORMS = new Set([..."the mr mrs ms dr prof".split(" "), ...LEGAL_FORMS]);
/** In a larger set of like names, the likeness is a pattern of naming and not a slip. */
const LARGEST_SET = 4;
const SHORTEST_TYPO = 7;

const squeezed = ({ words }: Named): string => words.join("");
const digitsOf = (entity: Named): string => entity.words.join(" ").replace(/\D+/g, " ").trim();

const LIKENESSES: readonly Likeness[] = [
  {
    score: 0.8,
    reason: "differ only in punctuation, a title or a legal form",
    pairs: (entities) => sharing(entities, (entity) => [squeezed(entity)]),
  },
  {
    score: 0.55,
    reason: "differ by one letter",
    pairs: (entities) =>
      sharing(
        entities.filter((entity) => squeezed(entity).length >= SHORTEST_TYPO),
        (entity) => lessOneLetter(squeezed(entity)),
      ).filter(([a, b]) => distance(squeezed(a), squeezed(b)) <= 2 && !differInTag(a, b)),
  },
  {
    score: 0.5,
    reason: "look like a short and a long form of one name",
    pairs: (entities) => {
      const short = groupBy(entities, squeezed);
      const long = entities.flatMap((entity) => shortFormsOf(entity).map((form) => ({ form, entity })));
      return [...groupBy(long, ({ form }) => form)].flatMap(([form, [{ entity }, another]]) =>
        another ? [] : (short.get(form) ?? []).map((other): [Named, Named] => [other, entity]),
      );
    },
  },
];

/** Names that probably stand for one thing. `isSettled` tells the pairs that a caller has already joined or parted. */
export function duplicateEntities<Fact extends HeldBelief>(
  entities: readonly KnownEntity[],
  facts: readonly Fact[],
  isSettled: (a: string, b: string) => boolean,
): Concern<Fact>[] {
  const degrees = new Map<string, number>();
  const tied = new Set<string>();
  for (const { subject, object, objectKind } of facts) {
    for (const { key } of objectKind === "entity" ? [subject, object] : [subject])
      degrees.set(key, (degrees.get(key) ?? 0) + 1);
    tied.add(pairOf(subject, object));
  }
  const degreeOf = ({ key }: Term): number => degrees.get(key) ?? 0;
  // A key that is not the name was given in order to keep namesakes apart.
  const named = entities
    .filter((entity) => degreeOf(entity) > 0 && entity.key !== SELF.key && entity.key === keyOf(entity.name))
    .map((entity) => ({ ...entity, words: wordsOf(entity.key) }))
    .filter(({ words }) => words.length > 0);

  const found = LIKENESSES.flatMap(({ pairs, ...likeness }) => pairs(named).map(([a, b]) => ({ a, b, ...likeness })));
  return uniqueBy(found, ({ a, b }) => pairOf(a, b))
    .filter(({ a, b }) => digitsOf(a) === digitsOf(b) && couldBeOneKind(a, b))
    .filter(({ a, b }) => !tied.has(pairOf(a, b)) && !isSettled(a.key, b.key))
    .map(({ a, b, score, reason }) => {
      const [from, to] = (degreeOf(a) - degreeOf(b) || a.name.length - b.name.length) > 0 ? [b, a] : [a, b];
      return {
        kind: "duplicate_entity",
        score,
        reason: `"${from.name}" and "${to.name}" ${reason}.`,
        question: `Are ${from.name} and ${to.name} the same?`,
        facts: [],
        alias: { kind: "entity", from, to },
      };
    });
}

function wordsOf(key: string): string[] {
  const bare = key
    .normalize("NFD")
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, "")
    .replaceAll("&", " and ");
  return (bare.match(/[\p{L}\p{M}\p{N}+#]+/gu) ?? []).filter((word) => !FORMS.has(word));
}

function sharing(entities: readonly Named[], signaturesOf: (entity: Named) => string[]): [Named, Named][] {
  const signed = entities.flatMap((entity) => signaturesOf(entity).map((signature) => ({ signature, entity })));
  return [...groupBy(signed, ({ signature }) => signature).values()]
    .filter(({ length }) => length <= LARGEST_SET)
    .flatMap((set) => set.flatMap((a, index) => set.slice(index + 1).map((b): [Named, Named] => [a.entity, b.entity])));
}

function lessOneLetter(text: string): string[] {
  return [...new Set([text, ...Array.from(text, (_, index) => text.slice(0, index) + text.slice(index + 1))])];
}

/** "Building A" and "Building B". */
function differInTag(a: Named, b: Named): boolean {
  return a.words.some((word) => word.length <= 3 && !b.words.includes(word));
}

/** Initials, a first name or the first word of a firm, and a word less its last two letters. */
function shortFormsOf({ words, labels }: Named): string[] {
  const [first = ""] = words;
  if (words.length === 1) return first.length >= SHORTEST_TYPO + 2 ? [first.slice(0, -2)] : [];
  const initials = words.map((word) => word[0]).join("");
  return labels.includes("Person") || labels.includes("Organization") ? [initials, first] : [initials];
}

function couldBeOneKind(a: KnownEntity, b: KnownEntity): boolean {
  const [own, other] = [a, b].map(({ labels }) => labels.filter((label) => label !== "Entity"));
  return !own?.length || !other?.length || own.some((label) => other.includes(label));
}

function pairOf(a: Term, b: Term): string {
  return [a.key, b.key].sort().join("\0");
}
