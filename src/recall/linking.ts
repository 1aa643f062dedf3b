import { groupBy, unique, uniqueBy } from "../collections.js";
import { type KinWord, kinWordOf } from "../english/kin-words.js";
import { isInside, type Phrase, phrasesOf } from "../english/phrases.js";
import { hasPronoun, speaksOnlyAsWe } from "../english/pronouns.js";
import { selfOf } from "../english/self.js";
import type { Entity, ScopeTransaction } from "../graph/index.js";
import { matchNames } from "../graph/search/index.js";
import type { Instant, Term } from "../timeline/index.js";

/** Words of a question that name an entity. */
export interface Mention extends Phrase {
  readonly entity: Entity;
  /** "start" is a word that only begins the name, and may begin others: each of them then has a mention. */
  readonly by: "name" | "first name" | "start";
}

export type KinMention = Phrase & KinWord;

/** Each list is in the question's order, and aliases are applied. */
export interface Links {
  /** Who "I" is, whether or not the question says it. */
  readonly self: Term;
  readonly saysSelf: boolean;
  readonly mentions: readonly Mention[];
  readonly kin: readonly KinMention[];
}

const MOST_PHRASES = 3000;
const MOST_FIRST_WORDS = 24;
const NAMESAKES = 8;

/** Finds the entities and kin words in a question, with one query of index seeks. The longest name wins. */
export async function link(
  tx: ScopeTransaction,
  question: string,
  { speaker = null, knownAt }: { speaker?: string | null; knownAt?: Instant } = {},
): Promise<Links> {
  const [naming, { about }] = [tx.naming(knownAt), tx.settings];
  const phrases = phrasesOf(question, MOST_PHRASES);
  const words = phrases.filter(({ key }) => /^[\p{L}\p{M}-]{2,}$/u.test(key) && /^\P{Lo}+$/u.test(key));
  const capitalsFirst = words.toSorted((a, b) => Number(isCapitalised(b)) - Number(isCapitalised(a)));
  const matches = await matchNames(tx, {
    keys: unique(phrases.map((phrase) => naming.entity({ key: phrase.key, name: phrase.text }).key)),
    words: unique(capitalsFirst.map(({ key }) => key)).slice(0, MOST_FIRST_WORDS),
    limit: NAMESAKES,
  });
  const byWord = groupBy(matches, ({ word }) => word);
  const byKey = new Map(byWord.get(null)?.map((match) => [match.key, match]));
  const resolved = ({ key, name, labels }: Entity): Entity => ({ ...naming.entity({ key, name }), labels });

  const named = outermost(
    phrases.flatMap((phrase): Mention[] => {
      const entity = byKey.get(naming.entity({ key: phrase.key, name: phrase.text }).key);
      return entity ? [{ ...phrase, entity: resolved(entity), by: "name" }] : [];
    }),
  );
  const isFree = (phrase: Phrase): boolean => !named.some((mention) => isInside(phrase, mention));
  const begun = words.filter(isFree).flatMap((phrase) =>
    begunBy(
      phrase,
      uniqueBy(byWord.get(phrase.key)?.map(resolved) ?? [], ({ key }) => key),
    ),
  );
  const kin = phrases.flatMap((phrase) => {
    const word = kinWordOf(phrase.text);
    return word && /^\p{L}.*\p{L}$/u.test(phrase.text) ? [{ ...phrase, ...word }] : [];
  });

  return {
    self: naming.entity(selfOf({ speaker: about !== null && speaksOnlyAsWe(question) ? null : speaker, about })),
    saysSelf: hasPronoun(question, "first") || question.includes("我"),
    mentions: [...named, ...begun].sort((a, b) => a.start - b.start),
    kin: outermost(kin).sort((a, b) => a.start - b.start),
  };
}

export function isCapitalised({ text }: Phrase): boolean {
  return /[\p{Lu}\p{Lo}]/u.test(text);
}

function begunBy(phrase: Phrase, entities: readonly Entity[]): Mention[] {
  const [person, other] = entities.filter(({ key, labels }) => labels.includes("Person") && !key.includes("'s "));
  if (person && !other) return [{ ...phrase, entity: person, by: "first name" }];
  return entities.map((entity) => ({ ...phrase, entity, by: "start" }));
}

function outermost<Item extends Phrase>(phrases: readonly Item[]): Item[] {
  return phrases.filter((phrase) => !phrases.some((other) => other !== phrase && isInside(phrase, other)));
}
