import { PREDICATE_NAMES, PREDICATES } from "../../predicates/index.js";
import { compareText, unique } from "../collections.js";
import { phrasesOf } from "../english/phrases.js";
import { selfOf } from "../english/self.js";
import { type Episode, latestFacts, type ScopeTransaction } from "../graph/index.js";
import type { SlotInUse } from "../reader/reading.js";
import { type Term, termOf } from "../timeline/index.js";

const MOST_PHRASES = 1000;
const PER_SUBJECT = 60;
const MOST_SHOWN = 120;

/** A taste or a friend replaces nothing, and there can be thousands. */
const CHANGEABLE = PREDICATE_NAMES.filter((name) => {
  const { values, brief, timeless } = PREDICATES[name];
  return brief || (values !== "many" && !timeless);
});

/** The slots of the note's speaker, of whom the scope is about and of those whom it names, with their values. */
export async function slotsInUse(tx: ScopeTransaction, note: Episode, text: string): Promise<SlotInUse[]> {
  const { speaker, entities, eventTime } = note;
  const { about } = tx.settings;
  const phrases = phrasesOf(text, MOST_PHRASES);
  const firstNames = phrases.filter((phrase) => /^\p{Lu}\p{L}+$/u.test(phrase.text)).map(({ key }) => key);
  const subjects = [
    ...entities,
    selfOf({ speaker, about }),
    selfOf({ speaker: null, about }),
    ...phrases.map((phrase) => termOf(phrase.text)),
  ];
  const keys = unique(subjects.map((subject) => tx.naming().entity(subject).key));
  const forms = unique(firstNames);
  const facts = await latestFacts(tx, { keys, forms, predicates: CHANGEABLE, at: eventTime, limit: PER_SUBJECT });
  const turnOf = ({ key }: Term): number => keys.indexOf(key) + 1 || keys.length + 1;
  return facts
    .toSorted((a, b) => turnOf(a.subject) - turnOf(b.subject) || compareText(a.subject.key, b.subject.key))
    .slice(0, MOST_SHOWN)
    .map(({ subject, predicate, topic, object, from }) => ({
      ...{ subject, predicate, topic, object },
      ...(from > eventTime && { plannedFrom: from }),
    }));
}
