import type { Asked, Word } from "./asked.js";
import { isNeeded } from "./fit.js";
import { AGREES, type Route } from "./search.js";

const END_OF_PHRASE = / (of (the|an?|my|our)|that|who|which|where|in|at|is|was|do|does|did) | of \P{Ll}|$/u;

/** The words that a route has to account for and does not. Of "speak or write", either will do. */
export function missedBy({ text, words }: Asked, { account }: Route): Word[] {
  const isAlternative = (one: Word, other: Word): boolean =>
    /^(\/|,? or )$/.test(text.slice(Math.min(one.end, other.end), Math.max(one.start, other.start)));
  return words.filter(
    (word) => isNeeded(word) && !account.has(word) && ![...account.keys()].some((other) => isAlternative(word, other)),
  );
}

/** Whether a route answers the question as it stands. Words may be missed only where the model read the same path. */
export function isTrusted(asked: Asked, route: Route, missed = missedBy(asked, route)): boolean {
  if (route.steps.some(({ guess }) => guess) || stopsShort(asked, route)) return false;
  if (missed.length === 0) return true;
  const isAsRead = route.unmatched.length === 0 && route.steps.every((step) => step.agreement >= AGREES);
  const paraphrased = route.steps.filter(({ anchors }) => anchors.length === 0).length;
  const placed = route.steps.flatMap(({ anchors }) => anchors).length;
  return isAsRead && route.start.isSure && missed.every(isSpared) && missed.length <= 3 * paraphrased + placed / 2;
}

/**
 * Whether a route is the likely reading of a long chain, whose wording seldom matches the notes' throughout. Its last
 * step has to give the kind of thing that is asked for. The answer then says what it assumes.
 */
export function isPlausible(asked: Asked, route: Route): boolean {
  const missed = missedBy(asked, route);
  const links = route.steps.filter(({ verb }) => verb !== "kin");
  const head = headOf(asked, route);
  const last = route.steps.at(-1);
  if (!last || !head || links.length < 2 || !route.start.isSure || stopsShort(asked, route)) return false;
  const givesHead = last.guess
    ? last.gained.some(({ start }) => /\b(what|which) $/i.test(asked.text.slice(0, start)))
    : last.gained.some((word) => head.includes(word));
  return givesHead && missed.every(isSpared) && missed.length <= links.length + 1;
}

/** What an answer along a plausible route takes for granted. */
export function assumedBy(asked: Asked, route: Route): string {
  const quoted = ({ start, end }: Word): string => `"${asked.text.slice(start, end)}"`;
  const missed = missedBy(asked, route).map(quoted);
  return [
    ...route.steps.flatMap(({ guess, topic }) => {
      if (!guess) return [];
      return guess.need === "must" ? `${quoted(guess)} means ${topic}` : `the chain runs through the ${topic}`;
    }),
    ...(missed.length > 0 ? [`the answer does not turn on ${missed.join(" or ")}`] : []),
  ].join("; ");
}

function isSpared({ need }: Word): boolean {
  return need === "should";
}

/** The words that say what is wanted: "religion" in "Which religion…", or else the verb that ends the question. */
function headOf({ text, words }: Asked, { start }: Route): Word[] | undefined {
  const needed = words.filter((word) => isNeeded(word) && (word.end <= start.start || word.start >= start.end));
  const [first] = needed;
  if (!first) return undefined;
  const opening = text.slice(0, first.start);
  if (/\b(where|when|how|do|does|did)\b/i.test(opening) || /\b(from|in)\W*$/i.test(text))
    return /\b(what|which) $/i.test(opening) ? [first] : needed.slice(-2).filter((word) => word.start > start.start);
  const end = first.start + text.slice(first.start).search(END_OF_PHRASE);
  return needed.filter((word) => word.start < end);
}

/** "Which country does the founder of Eskil come from?" is not answered by the founder. */
function stopsShort({ text }: Asked, { start, steps }: Route): boolean {
  const [opening] =
    /^(\w+ )?(where|(what|which) (country|city|town)) (do|does|did|(is|was)(?=.*\b(from|in)\W*$)) /i.exec(text) ?? [];
  const gained = steps.at(-1)?.gained ?? [];
  const isInSubject = (word: Word): boolean =>
    word.start >= (opening?.length ?? 0) &&
    (word.start < start.start || /\b(my|our|their|\w+['’]s) $/i.test(text.slice(0, word.start)));
  return opening !== undefined && gained.length > 0 && gained.every(isInSubject);
}
