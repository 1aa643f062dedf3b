import { compareText, uniqueBy } from "../collections.js";
import { isParting } from "../derive/aliases.js";
import type { Slots } from "../english/slots.js";
import { type Alias, type HeldBelief, type Instant, Naming, type OutrankedBelief } from "../timeline/index.js";
import { ambiguousNames } from "./ambiguous-names.js";
import type { Concern } from "./concern.js";
import { challenges, conflicts } from "./disputes.js";
import { duplicateEntities, type KnownEntity } from "./duplicate-entities.js";
import { duplicateTopics } from "./duplicate-topics.js";
import { impossibleKin } from "./kin.js";
import { leftBehind, unconfirmed, unsure } from "./staleness.js";

const FAILED_NOTE = 0.7;
const EXCERPT = 80;

/** What a review looks at. `facts` include the past ones. */
export interface Survey<Fact extends HeldBelief> {
  readonly now: Instant;
  readonly facts: readonly Fact[];
  readonly challengers: readonly OutrankedBelief[];
  readonly entities: readonly KnownEntity[];
  readonly aliases: readonly Alias[];
  readonly slots: Slots;
  readonly failures: readonly { noteId: string; text: string; error: string }[];
}

/** The facts that are probably stale or wrong, each once, with the strongest reason. */
export function doubtsIn<Fact extends HeldBelief>(
  facts: readonly Fact[],
  now: Instant,
  doubted: readonly Concern<Fact>[] = [],
): Concern<Fact>[] {
  const all = [...doubted, ...leftBehind(facts, now), ...unconfirmed(facts, now), ...unsure(facts, now)];
  return uniqueBy(all.sort(byScore), ({ facts: [fact] }) => fact?.id);
}

/** Most pressing first. */
export function concernsIn<Fact extends HeldBelief>(
  survey: Survey<Fact>,
  doubted: readonly Concern<Fact>[] = [],
): Concern<Fact>[] {
  const { now, facts, challengers, entities, aliases, slots, failures } = survey;
  const naming = new Naming(aliases);
  const pairOf = (kind: Alias["kind"], ...keys: string[]): string =>
    JSON.stringify([kind, keys.map((key) => naming.spellings(key, kind)[0]).sort()]);
  // Names that were parted, or dismissed, have been judged to be two.
  const parted = new Set(aliases.filter(isParting).map(({ kind, from, to }) => pairOf(kind, from.key, to.key)));
  const isSettled = (kind: Alias["kind"]) => (a: string, b: string) =>
    naming.spellings(a, kind).includes(b) || parted.has(pairOf(kind, a, b));
  return [
    ...conflicts(facts, now),
    ...challenges(facts, challengers, now),
    ...impossibleKin(facts, now),
    ...doubtsIn(facts, now, doubted),
    ...ambiguousNames(entities, facts, isSettled("entity")),
    ...duplicateEntities(entities, facts, isSettled("entity")),
    ...duplicateTopics(facts, now, slots, isSettled("topic")),
    ...failures.map(
      ({ noteId, text, error }): Concern<Fact> => ({
        kind: "failed_note",
        score: FAILED_NOTE,
        reason: `The note could not be read, so its facts are missing. ${error}`,
        question: `What should be remembered from "${excerptOf(text)}"?`,
        facts: [],
        noteId,
      }),
    ),
  ].sort(byScore);
}

export function excerptOf(text: string): string {
  const characters = [...text];
  return characters.length > EXCERPT ? `${characters.slice(0, EXCERPT).join("")}…` : text;
}

function byScore(a: Concern, b: Concern): number {
  return b.score - a.score || compareText(a.question, b.question);
}
