import { groupBy, unique, uniqueBy } from "../collections.js";
import { type KinWord, kinWordOf } from "../english/kin-words.js";
import { isInside, type Span, spansOf } from "../english/phrases.js";
import { selfOf } from "../english/self.js";
import type { Entity, ScopeTransaction } from "../graph/index.js";
import { matchNames } from "../graph/search/index.js";
import type { Instant, Term } from "../timeline/index.js";

/** Words of a question that name an entity. */
export interface Mention extends Span {
  readonly entity: Entity;
  /** "start" is a word that only begins the name, and may begin others: each of them then has a mention. */
  readonly by: "name" | "first name" | "start";
}

export type KinMention = Span & KinWord;

/** Each list is in the question's order, and aliases are applied. */
export interface Links {
  /** Who "I" is, whether or not the question says it. */
  readonly self: Term;
  readonly saysSelf: boolean;
  readonly mentions: readonly Mention[];
  readonly kin: readonly KinMention[];
}

const MOST_SPANS = 3000;
const MOST_FIRST_WORDS = 24;
const NAMESAKES = 8;
const FIRST_PERSON = /\b([Ii]|[Mm]e|[Mm]y|[Mm]ine|[Mm]yself|[Ww]e|us|[Oo]urs?)\b|我/;

/** Finds the entities and kin words in a question, with one query of index seeks. The longest name wins. */
export async function link(
  tx: ScopeTransaction,
  question: string,
  { speaker = null, knownAt }: { speaker?: string | null; knownAt?: Instant } = {},
): Promise<Links> {
  const naming = tx.naming(knownAt);
  const spans = spansOf(question, MOST_SPANS);
  const words = spans.filter(({ key }) => /^[\p{L}\p{M}-]{2,}$/u.test(key) && /^\P{Lo}+$/u.test(key));
  const capitalsFirst = words.toSorted((a, b) => Number(isCapitalised(b)) - Number(isCapitalised(a)));
  const matches = await matchNames(tx, {
    keys: unique(spans.map((span) => naming.entity({ key: span.key, name: span.text }).key)),
    words: unique(capitalsFirst.map(({ key }) => key)).slice(0, MOST_FIRST_WORDS),
    limit: NAMESAKES,
  });
  const byWord = groupBy(matches, ({ word }) => word);
  const byKey = new Map(byWord.get(null)?.map((match) => [match.key, match]));
  const resolved = ({ key, name, labels }: Entity): Entity => ({ ...naming.entity({ key, name }), labels });

  const named = outermost(
    spans.flatMap((span): Mention[] => {
      const entity = byKey.get(naming.entity({ key: span.key, name: span.text }).key);
      return entity ? [{ ...span, entity: resolved(entity), by: "name" }] : [];
    }),
  );
  const isFree = (span: Span): boolean => !named.some((mention) => isInside(span, mention));
  const begun = words.filter(isFree).flatMap((span) =>
    begunBy(
      span,
      uniqueBy(byWord.get(span.key)?.map(resolved) ?? [], ({ key }) => key),
    ),
  );
  const kin = spans.flatMap((span) => {
    const word = kinWordOf(span.text);
    return word && /^\p{L}.*\p{L}$/u.test(span.text) ? [{ ...span, ...word }] : [];
  });

  return {
    self: naming.entity(selfOf({ speaker, about: tx.profile.about })),
    saysSelf: FIRST_PERSON.test(question),
    mentions: [...named, ...begun].sort((a, b) => a.start - b.start),
    kin: outermost(kin).sort((a, b) => a.start - b.start),
  };
}

export function isCapitalised({ text }: Span): boolean {
  return /[\p{Lu}\p{Lo}]/u.test(text);
}

function begunBy(span: Span, entities: readonly Entity[]): Mention[] {
  const [person, other] = entities.filter(({ key, labels }) => labels.includes("Person") && !key.includes("'s "));
  if (person && !other) return [{ ...span, entity: person, by: "first name" }];
  return entities.map((entity) => ({ ...span, entity, by: "start" }));
}

function outermost<Item extends Span>(spans: readonly Item[]): Item[] {
  return spans.filter((span) => !spans.some((other) => other !== span && isInside(span, other)));
}
