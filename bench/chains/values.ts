import { stemsOf } from "../../src/english/words.js";
import type { Fact } from "../../src/index.js";
import { keyOf } from "../../src/timeline/index.js";
import { type Chain, turnsOf } from "./chain.js";

function wordsOf(text: string): string[] {
  const stems = stemsOf(text);
  return stems.length > 0 ? stems : [keyOf(text)];
}

/** The chain's value that a stored name gives: one has all of the other's words, and no other value fits as well. */
export function valueNamedBy(name: string, chain: Chain): string | undefined {
  const given = wordsOf(name);
  const fitOf = (value: string): number => {
    const wanted = wordsOf(value);
    const shared = wanted.filter((word) => given.includes(word)).length;
    return shared === Math.min(wanted.length, given.length) ? shared / Math.max(wanted.length, given.length) : 0;
  };
  const [best, next] = valuesOf(chain).sort((a, b) => fitOf(b) - fitOf(a));
  return fitOf(best) > (next ? fitOf(next) : 0) ? best : undefined;
}

/** The chain's values that a text has all the words of, less any that is only a part of another of them. */
export function valuesIn(text: string, chain: Chain): string[] {
  const covers = (whole: string, part: string): boolean => wordsOf(part).every((word) => wordsOf(whole).includes(word));
  const found = valuesOf(chain).filter((value) => covers(text, value));
  return found.filter((value) => !found.some((other) => other !== value && covers(other, value)));
}

/** The values that these facts give, under any predicate. A date is stored in ISO form, and is known by its note. */
export function valuesGivenBy(facts: readonly Fact[], chain: Chain): string[] {
  const texts = new Map(turnsOf(chain, []).map(({ noteId, text }) => [noteId, text]));
  const given = facts.flatMap(({ noteId, predicate, subject, object }) => {
    const text = texts.get(noteId);
    if (text === undefined) return [];
    if (predicate === "scheduled_for") return chain.values.find(({ span }) => text.includes(span))?.value ?? [];
    const isOwner = [chain.speaker, chain.about].includes(subject);
    return valueNamedBy(object, chain) ?? (isOwner ? undefined : valueNamedBy(subject, chain)) ?? [];
  });
  return [...new Set(given)];
}

export function valuesOf({ values }: Chain): string[] {
  return [...new Set(values.map(({ value }) => value))];
}
