import { z } from "zod";
import { unique, uniqueBy } from "../collections.js";
import { sentencesOf } from "../english/sentences.js";
import { FactlineError } from "../errors.js";
import {
  claimsOfNotes,
  type Episode,
  episodesOfNotes,
  type LoggedClaim,
  type ScopeTransaction,
} from "../graph/index.js";
import { claimsById, factById } from "../graph/log.js";
import { LIMITS } from "../limits.js";
import type { Statement } from "../reader/reading.js";
import { list, name } from "../scope/fields.js";
import { type Claim, dayOf, isKnown, RANKS, spanOf } from "../timeline/index.js";
import type { NoteClaims } from "./commit.js";
import { citedNote, type Note } from "./notes.js";

const target = z.union([name, z.strictObject({ factId: name }), z.strictObject({ noteId: name })], {
  error: "must be the id of a fact or a note, { factId } or { noteId }",
});
type Target = z.input<typeof target>;
export const replacesSchema = z.preprocess(
  (given: Target | Target[]) => (Array.isArray(given) ? given : [given]),
  list(target, { most: LIMITS.replacedPerNote, of: "ids" }),
);
export type Replaced = Pick<Episode, "replacesNotes" | "replacesClaims">;

const FACT_ID = /^[0-9a-f]{24}$/;

/** What the ids stand for. A fact is kept as its source claim, whose id outlasts a revision of the fact. */
export async function replacedBy(tx: ScopeTransaction, given: z.output<typeof replacesSchema>): Promise<Replaced> {
  const [notes, claims]: [string[], string[]] = [[], []];
  for (const one of given) {
    const ids: { factId?: string; noteId?: string } = typeof one === "string" ? { factId: one, noteId: one } : one;
    const fact = ids.factId && FACT_ID.test(ids.factId) ? await factById(tx, ids.factId) : undefined;
    if (fact) claims.push(fact.claimId);
    else if (ids.noteId !== undefined) notes.push((await citedNote(tx, ids.noteId).catch(notFound(one)))[0].noteId);
    else notFound(one)(undefined);
  }
  return { replacesNotes: notes.length > 0 ? unique(notes) : null, replacesClaims: claims.length > 0 ? claims : null };
}

function notFound(given: unknown): (cause: unknown) => never {
  return (cause) => {
    if (cause !== undefined && !(cause instanceof FactlineError && cause.code === "not_found")) throw cause;
    const message = `replaces: the scope has no fact or note ${JSON.stringify(given)}. Recall cites a note's id in brackets. Nothing was stored.`;
    throw new FactlineError("not_found", message);
  };
}

/** A note's statements, and an ending for each value that it replaces and does not state again. */
export async function withReplacements(
  tx: ScopeTransaction,
  [head]: Note,
  statements: NoteClaims["statements"],
): Promise<Pick<NoteClaims, "statements" | "warnings">> {
  if (!head.replacesNotes && !head.replacesClaims) return { statements };
  const noteIds = head.replacesNotes?.filter((noteId) => noteId !== head.noteId) ?? [];
  const [ofNotes, ofFacts, episodes] = await Promise.all([
    claimsOfNotes(tx, noteIds),
    claimsById(tx, head.replacesClaims ?? []),
    episodesOfNotes(tx, noteIds),
  ]);
  const gistOf = (said: Statement): string => {
    const [claim] = tx.naming().apply([{ ...said, id: "", noteId: "", episodeId: "" }]);
    const { subject, predicate, object } = claim ? spanOf(claim) : said;
    return JSON.stringify([subject.key, predicate, object?.key]);
  };
  const stated = new Set(statements.map(({ statement }) => gistOf(statement)));
  const ended = uniqueBy([...ofNotes, ...ofFacts], (claim) => `${gistOf(claim)} ${claim.topic}`).filter(
    (claim) => isKnown(claim) && claim.stance === "holds" && !stated.has(gistOf(claim)),
  );
  return {
    statements: [...statements, ...ended.map((claim) => ({ statement: endingOf(claim, head), episode: head }))],
    warnings: episodes.flatMap((old) => (old.part === 0 ? (obstacleTo(head, old) ?? []) : [])),
  };
}

/** Why a note cannot take the place of an older one, if it cannot. */
export function obstacleTo(
  note: Pick<Claim, "source" | "eventTime">,
  old: Pick<Claim, "noteId" | "source" | "eventTime">,
): string | undefined {
  const [own, theirs] = [RANKS[note.source], RANKS[old.source]];
  if (own.rank < theirs.rank)
    return `The note "${old.noteId}" still stands: ${own.phrase} does not outrank ${theirs.phrase}. Replace it from a source that does, or retract it.`;
  if (note.eventTime < old.eventTime)
    return `The note "${old.noteId}" still stands, since it is the later one. Give an eventTime after ${dayOf(old.eventTime)}.`;
  return undefined;
}

function endingOf(claim: LoggedClaim, { text, source, eventTime, utcOffset }: Episode): Statement {
  const { subject, predicate, object, objectKind, topic, subjectReadAs, objectReadAs } = claim;
  return {
    ...{ subject, predicate, object, objectKind, topic, subjectReadAs, objectReadAs, source, eventTime, utcOffset },
    ...{ stance: "ended", validFrom: null, validTo: null, precision: null, ongoing: false, alongside: false },
    confidence: RANKS[source].confidence,
    sentence: sentencesOf(text ?? "")[0] ?? null,
  };
}
