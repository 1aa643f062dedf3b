import { unique } from "../collections.js";
import { spellingIn } from "../english/grounding.js";
import { selfOf } from "../english/self.js";
import { stemsOf } from "../english/words.js";
import { claimsOfNotes, type LoggedClaim, type StoredFact } from "../graph/index.js";
import { cite } from "../recall/context/lines.js";
import { dayOf, isSingleValued, keyOf, RANKS } from "../timeline/index.js";
import { sentences } from "./answer-text.js";
import { excerptOf } from "./excerpts.js";
import type { Finding, Inquiry } from "./finding.js";
import { hasNumber } from "./form.js";
import { areAlike, cuedDirection } from "./lexicon.js";
import { type FoundNote, type Quote, quotesOf, type Said, shareIn } from "./notes.js";
import { lastTie } from "./search.js";

/** The share of the words that asked for a slot which a sentence must have to be about it. */
const CLOSE = 0.6;
const CHANGE =
  /\b(now|new|no longer|any ?more|instead|actually|these days|changed|switched|moved|relocated|left|quit|stopped|sold|joined|upgraded|downgraded|updated|(in|de)creased)\b/i;
const DENIAL = /\b(not|no longer|any ?more|left|quit|stopped|sold|from|instead)\b|n['’]t\b/i;

export interface LaterNote extends Said {
  /** The answer, in the light of it. */
  readonly text: string;
  /** Whether it reads as a new value, so that the stored one is left out of the answer. */
  readonly replaces: boolean;
}

/** A reader can miss an update. This finds a sentence about the answer's slot that is newer than its value. */
export async function laterNoteOn(
  inquiry: Inquiry,
  { route, results, text }: Finding,
  notes: readonly FoundNote[],
): Promise<LaterNote | undefined> {
  const { around, now } = inquiry;
  const facts = results.map((result) => lastTie(result).fact);
  const fact = facts.toSorted((a, b) => b.statedAt - a.statedAt)[0];
  const step = route?.steps.at(-1);
  if (!fact || !step || step.verb === "kin" || step.inverse || !isSingleValued(fact)) return undefined;

  const asking = step.anchors.map(({ stem }) => stem);
  const later = notes.filter(
    ({ eventTime, source }) =>
      eventTime > fact.statedAt && eventTime <= now && RANKS[source].rank >= RANKS[fact.source].rank,
  );
  const quotes = [...quotesOf(later), ...later.map((note) => ({ note, sentence: excerptOf(inquiry.asked, note) }))]
    .filter(({ sentence }) => !sentence.startsWith("(") && (!sentence.endsWith("?") || hasNumber(sentence)))
    .filter((quote) => isAboutSubject(inquiry, quote, fact) && isAboutSlot(quote.sentence, fact, asking))
    .filter(({ sentence }) => !facts.some(({ object }) => spellingIn(sentence, object.name)) || DENIAL.test(sentence));
  if (quotes.length === 0) return undefined;

  const claims = await claimsOfNotes(around.view.tx, unique(quotes.map(({ note }) => note.noteId)));
  const unread = quotes
    .filter((quote) => !claims.some((claim) => accountsFor(claim, quote, fact, asking)))
    .map((quote) => ({ ...quote, replaces: givesRival(inquiry, quote.sentence, fact) }))
    .filter(({ sentence, replaces }) => replaces || CHANGE.test(sentence) || hasOtherName(inquiry, sentence))
    .sort((a, b) => Number(b.replaces) - Number(a.replaces) || b.note.eventTime - a.note.eventTime);
  if (!unread[0]) return undefined;

  const { note, sentence, replaces } = unread[0];
  const said = `${dayOf(note.eventTime)}: "${sentence}" ${cite(note)}`;
  return {
    noteId: note.noteId,
    eventTime: note.eventTime,
    sentence,
    replaces,
    text: replaces
      ? sentences(`The latest note on this is from ${said}`, `The stored value is older, and may be out of date`)
      : sentences(text, `A later note may change this, from ${said}`),
  };
}

function isAboutSubject({ around }: Inquiry, { note, sentence }: Quote, { subject }: StoredFact): boolean {
  const { tx, knownAt } = around.view;
  const isSubject = (speaker: string | null): boolean =>
    tx.naming(knownAt).entity(selfOf({ speaker, about: tx.settings.about })).key === subject.key;
  const isNamedIn = (text: string): boolean => spellingIn(text, subject.name.split(" ")[0] ?? "") !== undefined;
  if (isSubject(note.speaker) || isSubject(null))
    return /\b(i|my|we|our|they|their)\b/i.test(sentence) || isNamedIn(sentence);
  const isWhollyNamed = spellingIn(sentence, subject.name) !== undefined;
  const isByFirstName = isNamedIn(sentence) && !/(?<!^)\b\p{Lu}\S* \p{Lu}|^\S+ \p{Lu}/u.test(sentence);
  return isWhollyNamed || isByFirstName || (/^(she|he|they|it)\b/i.test(sentence) && isNamedIn(note.text));
}

function isAboutSlot(sentence: string, { predicate, topic }: StoredFact, asking: readonly string[]): boolean {
  if (shareIn(sentence, asking) >= CLOSE) return true;
  if (topic) return asking.length <= 3 && shareIn(sentence, stemsOf(topic)) === 1;
  return [...sentence.matchAll(/\b(?!wh)\w/g)].some(({ index }) => cuedDirection(predicate, sentence, index, -1));
}

/** A sentence that gave a fact has been read, unless that fact is the same slot's under another topic. */
function accountsFor(
  claim: LoggedClaim,
  { note, sentence }: Quote,
  fact: StoredFact,
  asking: readonly string[],
): boolean {
  const said = claim.sentence ?? sentence;
  if (claim.noteId !== note.noteId || !(said.includes(sentence) || sentence.includes(said))) return false;
  if (claim.subject.key !== fact.subject.key) return claim.predicate === fact.predicate;
  if (claim.predicate === fact.predicate && claim.topic === fact.topic) return claim.source !== "agent_inference";
  const isOtherSlot = stemsOf(claim.topic ?? "").some((stem) => !asking.some((word) => areAlike(word, stem)));
  return (
    (fact.predicate !== "has_attribute" && claim.predicate !== "has_attribute") ||
    (isOtherSlot && shareIn(sentence, asking) < 1)
  );
}

/** Another number, another name with a word of change, or the stored value's own sentence with another value in it. */
function givesRival(inquiry: Inquiry, sentence: string, fact: StoredFact): boolean {
  const asked = new Set(keyOf(inquiry.asked.text).match(/\w+/g));
  const news = keyOf(sentence).replace(/\w+/g, (word) => (asked.has(word) ? "" : word));
  if (hasNumber(fact.object.name)) return hasNumber(news);
  const frame = keyOf(inquiry.around.claimOf(fact)?.sentence ?? "").split(fact.object.key);
  const isRestated =
    frame.length === 2 && keyOf(sentence).startsWith(frame[0] ?? "") && stemsOf(frame[0] ?? "").length > 1;
  return isRestated || (CHANGE.test(sentence) && hasOtherName(inquiry, sentence));
}

function hasOtherName({ asked }: Inquiry, sentence: string): boolean {
  const names = sentence.match(/(?<=\S )\p{Lu}\p{L}+/gu) ?? [];
  return names.some((name) => !spellingIn(asked.text, name));
}
