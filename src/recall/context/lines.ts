import { PREDICATES } from "../../../predicates/index.js";
import { isArchived, notesOf } from "../../activation.js";
import type { StoredBelief, StoredFact } from "../../graph/index.js";
import type { StatedEpisode } from "../../graph/search/index.js";
import { BEGINNING, dayOf, MINUTE, NEVER, type OutrankedBelief, SELF, type Term } from "../../timeline/index.js";
import { isInConflict, standingOf, type TimeFrame } from "../time-frame.js";
import type { JudgedSentence } from "./staleness.js";

export const NOTES_HEADING = "Notes, oldest first:";
export const WITHOUT_MEANING = "(Search by meaning is unavailable, so notes in other words may be missing.)";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export function factsHeading({ at }: TimeFrame): string {
  return `Facts as of ${dayOf(at)}:`;
}

export function withheldLine(count: number): string {
  return `(${count} outdated ${count === 1 ? "sentence" : "sentences"} withheld.)`;
}

export function factLine(fact: StoredFact, frame: TimeFrame): string {
  const standing = standingOf(fact, frame);
  const labels = [
    standing !== "holds" && standing,
    isInConflict(fact, frame) && "conflict",
    fact.source === "agent_inference" && "unconfirmed",
    frame.audit && isArchived(fact, frame.now) && "archived",
  ].filter(Boolean);
  return line(labels.length > 0 && `${labels.join(", ").toUpperCase()}:`, statement(fact), dates(fact), cite(fact));
}

export function challengerLine(challenger: StoredBelief & OutrankedBelief): string {
  const stance = challenger.stance !== "holds" && `${challenger.stance}:`;
  return line("OUTRANKED:", stance, statement(challenger), `(${challenger.reason})`, cite(challenger));
}

export function noteLine(episode: StatedEpisode, text: string, { audit, now }: TimeFrame): string {
  const day = dayOf(episode.eventTime + episode.utcOffset * MINUTE);
  const times = notesOf(episode);
  const by = [
    episode.speaker,
    episode.source === "document" && episode.origin,
    episode.source === "agent_inference" && "unconfirmed",
    times > 1 && `said ${times} times`,
    audit && isArchived(episode, now) && "archived",
  ]
    .filter(Boolean)
    .join(", ");
  return line(by ? `${day} (${by}):` : `${day}:`, text, cite(episode));
}

/** The shown sentences of an episode, with a mark for each gap and a label on each that no longer holds. */
export function excerptOf(all: readonly JudgedSentence[], shown: readonly JudgedSentence[]): string {
  const parts = all.map((sentence) => {
    if (!shown.includes(sentence)) return "…";
    return sentence.status === "current" ? sentence.text : `(${sentence.status.toUpperCase()}: ${sentence.text})`;
  });
  return parts.filter((part, index) => part !== "…" || parts[index - 1] !== "…").join(" ");
}

function statement({ subject, predicate, topic, object }: StoredBelief): string {
  if (predicate === "has_attribute" && topic) return `${nameOf(subject)}'s ${topic}: ${nameOf(object)}`;
  return `${nameOf(subject)} ${predicate.replaceAll("_", " ")} ${nameOf(object)}${topic ? ` (${topic})` : ""}`;
}

function nameOf({ name }: Term): string {
  return name.replace(SELF.name, "the user");
}

function dates({ predicate, from, to }: StoredFact): string | false {
  if (from === BEGINNING) return to !== NEVER && `(until ${dayOf(to)})`;
  if (to === NEVER) return `(from ${dayOf(from)})`;
  if (!PREDICATES[predicate].brief) return `(from ${dayOf(from)} until ${dayOf(to)})`;
  return dayOf(from) === dayOf(to - 1) ? `(on ${dayOf(from)})` : `(${dayOf(from)} to ${dayOf(to - 1)})`;
}

/** A generated id would cost thirty tokens, so it is cited by its start. */
export function cite({ noteId }: { noteId: string }): string {
  return `[${UUID.test(noteId) ? noteId.slice(0, 8) : noteId}]`;
}

/** Users' text cannot start a line of its own, so it cannot pose as a fact. */
function line(...parts: (string | false)[]): string {
  return `- ${parts.filter(Boolean).join(" ")}`.replace(/[\s\p{Cc}]+/gu, " ");
}
