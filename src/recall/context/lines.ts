import { PREDICATES } from "../../../predicates/index.js";
import { isArchived, notesOf } from "../../activation.js";
import type { StoredBelief } from "../../graph/index.js";
import type { StatedEpisode } from "../../graph/search/index.js";
import {
  BEGINNING,
  DAY,
  dayOf,
  type Instant,
  MINUTE,
  NEVER,
  type OutrankedBelief,
  SELF,
  shownName,
  type Term,
} from "../../timeline/index.js";
import type { ReportedFact } from "../facts/report.js";
import type { RankedNote } from "../notes/select.js";
import { isInConflict, standingOf, type TimeFrame } from "../time-frame.js";

export const PROFILE_HEADING = "Profile:";
export const NOTES_HEADING = "Notes, oldest first:";
export const WITHOUT_MEANING = "(Search by meaning is unavailable, so notes in other words may be missing.)";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export function factsHeading({ at }: TimeFrame): string {
  return `Facts as last stated (today is ${dayOf(at)}):`;
}

export function withheldLine(count: number): string {
  return `(${count} outdated ${count === 1 ? "sentence" : "sentences"} withheld.)`;
}

export function factLine(reported: ReportedFact, frame: TimeFrame): string {
  const { fact, doubt } = reported;
  const standing = standingOf(fact, frame);
  const labels = [
    standing !== "holds" && standing,
    doubt && "may have changed",
    isInConflict(fact, frame) && "conflict",
    fact.source === "agent_inference" && "unconfirmed",
    frame.audit && isArchived(fact, frame.now) && "archived",
  ].filter(Boolean);
  return line(
    labels.length > 0 && `${labels.join(", ").toUpperCase()}:`,
    statement(fact),
    dates(reported),
    cite(fact),
    doubt !== undefined && `Later, on ${localDay(doubt)}: "${doubt.sentence}" ${cite(doubt)}`,
  );
}

export function challengerLine(challenger: StoredBelief & OutrankedBelief): string {
  const stance = challenger.stance !== "holds" && `${challenger.stance}:`;
  return line("OUTRANKED:", stance, statement(challenger), `(${challenger.reason})`, cite(challenger));
}

export function noteLine(episode: StatedEpisode, text: string, { audit, now }: TimeFrame): string {
  const day = localDay(episode);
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

/** The shown sentences of an episode as they were written, with a mark for each gap and a label on each that needs one. */
export function excerptOf({ episode, sentences, shown }: RankedNote, { audit }: TimeFrame): string {
  const parts = sentences.map((sentence, index) => {
    const before = sentences[index - 1];
    if (!shown.includes(sentence)) return before && !shown.includes(before) ? "" : " …";
    const isNext = before && shown.includes(before);
    const gap = isNext ? episode.text.slice(before.start + before.text.length, sentence.start) : " ";
    const label = sentence.isDispute && !audit ? "DISPUTES THE RECORD" : sentence.status.toUpperCase();
    return gap + (sentence.status === "current" ? sentence.text : `(${label}: ${sentence.text})`);
  });
  return parts.join("").trim();
}

function statement({ subject, predicate, topic, object }: StoredBelief): string {
  if (predicate === "has_attribute" && topic) return `${nameOf(subject)}'s ${topic}: ${nameOf(object)}`;
  return `${nameOf(subject)} ${predicate.replaceAll("_", " ")} ${nameOf(object)}${topic ? ` (${topic})` : ""}`;
}

function nameOf(term: Term): string {
  return shownName(term).replace(SELF.name, "the user");
}

function dates({ fact, claim }: ReportedFact): string | false {
  const { predicate, from, to, statedAt } = fact;
  // A date that was given without a time is midnight in UTC, and is the same day everywhere.
  const day = (time: Instant): string =>
    claim && (time % DAY !== 0 || time === claim.eventTime) ? localDay({ ...claim, eventTime: time }) : dayOf(time);
  if (from === BEGINNING) return to !== NEVER && `(until ${day(to)})`;
  if (PREDICATES[predicate].brief && to !== NEVER) {
    const last = day(to % DAY === 0 ? to - DAY : to - 1);
    return day(from) === last ? `(on ${last})` : `(${day(from)} to ${last})`;
  }
  if (to !== NEVER) return `(from ${day(from)} until ${day(to)})`;
  return day(from) === day(statedAt) ? `(stated ${day(from)})` : `(from ${day(from)}, stated ${day(statedAt)})`;
}

function localDay({ eventTime, utcOffset }: { eventTime: Instant; utcOffset: number }): string {
  return dayOf(eventTime + utcOffset * MINUTE);
}

/** A generated id would cost thirty tokens, so it is cited by its start. */
export function cite({ noteId }: { noteId: string }): string {
  return `[${UUID.test(noteId) ? noteId.slice(0, 8) : noteId}]`;
}

/** Users' text cannot start a line of its own, so it cannot pose as a fact. */
function line(...parts: (string | false)[]): string {
  return `- ${parts.filter(Boolean).join(" ")}`.replace(/[\s\p{Cc}]+/gu, " ");
}
