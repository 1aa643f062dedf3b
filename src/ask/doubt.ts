import { uniqueBy } from "../collections.js";
import { spellingIn } from "../english/grounding.js";
import { hasNumber, shareIn, stemsOf } from "../english/words.js";
import type { ScopeTransaction, StoredFact } from "../graph/index.js";
import { type Doubt, doubtsOn } from "../recall/doubt/doubts.js";
import type { Found } from "../recall/notes/search.js";
import type { TimeFrame } from "../recall/time-frame.js";
import { type Instant, isSingleValued, RANKS } from "../timeline/index.js";
import { type Evidence, ON_THE_MATTER, type Sentence, wantedStems, withoutStems } from "./evidence.js";
import { lastFact, type Outcome } from "./inquiry.js";
import type { Question } from "./question.js";

/** An answer that rests on more facts is checked on this many. */
const MOST_FACTS = 50;

export interface AnswerDoubt extends Doubt {
  /** It reads as the next value of the one that is asked for, so that the stored one is left out of the answer. */
  readonly replaces: boolean;
}

interface Asked {
  readonly question: Question;
  readonly evidence: Evidence;
  readonly frame: TimeFrame;
  readonly found: Found;
}

/** The latest sentence that may have changed a fact that an outcome rests on, up to the time asked about. */
export async function doubtOn(tx: ScopeTransaction, outcome: Outcome, asked: Asked): Promise<AnswerDoubt | undefined> {
  const { question, evidence, frame, found } = asked;
  const { results, query, event } = outcome;
  const at = Math.min(frame.at, outcome.at);
  const steps = results.flatMap(({ path }) => path.map(({ fact }) => fact));
  const facts = uniqueBy(steps, ({ id }) => id).slice(0, MOST_FACTS);
  const doubts = await doubtsOn(tx, facts, { ...frame, at, period: null }, found);
  const isLookUp = query.operation === "get" && query.selection === "holding";
  const values = isLookUp ? results.slice(0, MOST_FACTS).map(lastFact) : [];
  const isElsewhere = ({ sentence }: Doubt): boolean =>
    evidence.all.some(({ text, facts }) => text === sentence && facts.some((fact) => tx.slots.of(fact)));
  return facts
    .flatMap((fact) => {
      const doubt = doubts.get(fact.id) ?? (values.includes(fact) ? unreadAfter(fact, asked, values, at) : undefined);
      if (!doubt || doubt.noteId === event?.noteId) return [];
      const isSole =
        values.length === 1 && values[0] === fact && isSingleValued(fact) && tx.slots.of(fact)?.values !== "many";
      return { ...doubt, replaces: isSole && givesRival(doubt.sentence, fact, question) && !isElsewhere(doubt) };
    })
    .sort((a, b) => b.eventTime - a.eventTime)[0];
}

/** `recall` doubts a fact by its slot. A question adds its own words: a later sentence that has them and another value. */
function unreadAfter(
  fact: StoredFact,
  { question, evidence }: Asked,
  values: readonly StoredFact[],
  at: Instant,
): Doubt | undefined {
  const stems = wantedStems(question);
  const source = evidence.all.find(({ note }) => note.id === fact.episodeId)?.note;
  const isLater = ({ note }: Sentence): boolean =>
    note.eventTime > fact.statedAt &&
    note.eventTime <= Math.min(at, fact.to) &&
    RANKS[note.source].rank >= RANKS[fact.source].rank;
  const [latest] = evidence.all
    .filter((one) => isLater(one) && one.facts.length === 0 && (!source || one.note.speaker === source.speaker))
    .filter(
      ({ text }) => shareIn(text, stems) >= ON_THE_MATTER && values.every((value) => givesRival(text, value, question)),
    )
    .sort((a, b) => b.note.eventTime - a.note.eventTime);
  return latest && { ...latest.note, sentence: latest.text };
}

/** Whether a sentence has another number for a number, or another name for a name. */
function givesRival(sentence: string, { subject, object: { name } }: StoredFact, question: Question): boolean {
  const news = withoutStems(sentence, stemsOf(`${question.text} ${subject.name} ${name}`));
  const hasRival = /^\p{Lu}/u.test(name) ? /\S \p{Lu}/u.test(news) : hasNumber(name) && hasNumber(news);
  return hasRival && !spellingIn(sentence, name);
}
