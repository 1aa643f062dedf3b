import { uniqueBy } from "../collections.js";
import { derive } from "../derive/derive.js";
import type { Ambiguity } from "../derive/join.js";
import { nameSelf } from "../derive/self-name.js";
import {
  addClaims,
  DERIVED,
  type Episode,
  type LoggedClaim,
  restateClaims,
  retractClaims,
  type ScopeTransaction,
  SUPPLIED,
  type WriteTransaction,
} from "../graph/index.js";
import { type LogEntry, logOfNotes } from "../graph/log.js";
import { hashOf } from "../hash.js";
import type { Statement } from "../reader/reading.js";
import { entitiesOf, isKnown, shownName, type Verdict } from "../timeline/index.js";
import { type Receipt, rejectedClaim, storedClaim } from "./receipt.js";

/** All that one note says. */
export interface NoteClaims {
  readonly noteId: string;
  readonly method: string;
  readonly statements: readonly { readonly statement: Statement; readonly episode: Episode }[];
  /** Spares the look for earlier claims, when the caller knows that there are none. */
  readonly isNew?: boolean;
  /** All the claims that the note has made, if the caller has them. */
  readonly log?: readonly LogEntry[];
  readonly warnings?: readonly string[];
}

const STRUCK = "this claim of this note was retracted, and stays so";
const UNCHANGED: Verdict = { outcome: "corroborated", reason: "the note said this before, so nothing changes" };
export const SELF_TIE: Verdict = { outcome: "observed", reason: "an alias makes its subject and object one person" };

/**
 * Makes the log hold exactly these claims for the note, and the edges follow. A first reading, an edit, a rereading
 * and a retry are all this one step, and doing it twice changes nothing.
 */
export async function commitClaims(
  tx: WriteTransaction,
  noteClaims: NoteClaims,
): Promise<Pick<Receipt, "claims" | "warnings">> {
  const { noteId, method, statements, isNew } = noteClaims;
  const said = uniqueBy(
    statements.map(({ statement, episode }) => logged(tx, statement, episode, method)),
    ({ id }) => id,
  );
  const whole = isNew ? [] : (noteClaims.log ?? (await logOfNotes(tx, [noteId])));
  const log = whole.filter((claim) => claim.method !== DERIVED);
  const earlier = log.filter((claim) => isKnown(claim));
  const earlierIds = new Set(earlier.map(({ id }) => id));
  const struck = log.filter((claim) => claim.struck);
  const isStruck = (claim: LoggedClaim): boolean =>
    !earlierIds.has(claim.id) && struck.some((old) => repeats(claim, old));
  const claims = said.filter((claim) => !isStruck(claim));
  const ids = new Set(claims.map(({ id }) => id));
  const added = claims.filter(({ id }) => !earlierIds.has(id));
  const removed = earlier.filter(({ id }) => !ids.has(id));

  await retractClaims(
    tx,
    noteId,
    removed.map(({ id }) => id),
  );
  const restated = claims.filter(({ id }) => earlierIds.has(id));
  await restateClaims(tx, restated);
  await addClaims(tx, added);
  const aliases = await nameSelf(tx, noteId, claims);
  const change = { added, removed, restated, aliases, fromNewNotes: earlier.length === 0 };
  const { verdicts, endings, ambiguities } = await derive(tx, change);
  const effective = endings.filter(
    (claim) => claim.noteId === noteId && verdicts.get(claim.id)?.outcome !== "no_effect",
  );
  const stored = [...claims, ...effective].map((claim) =>
    storedClaim(
      tx.naming().apply([claim])[0] ?? claim,
      verdicts.get(claim.id) ?? (earlierIds.has(claim.id) ? UNCHANGED : SELF_TIE),
    ),
  );
  const refused = said
    .filter(isStruck)
    .map(({ subject, predicate, object }) =>
      rejectedClaim({ said: `${subject.name} ${predicate} ${object?.name ?? "anything"}`, reason: STRUCK }),
    );
  const named = new Set(claims.flatMap(entitiesOf).map(({ key }) => key));
  const unclear = ambiguities.filter(({ name }) => named.has(name.key));
  const warnings = [...unclear.map(warningOf), ...(noteClaims.warnings ?? [])];
  return { claims: [...stored, ...refused], ...(warnings.length > 0 && { warnings }) };
}

function warningOf({ name, candidates }: Ambiguity): string {
  return `"${name.name}" could be ${candidates.map(shownName).join(" or ")}, so it was joined to none. To say who is meant, give the note \`entities\`.`;
}

/** Another model may read the same mistake from the same sentence with another date or topic, and so another id. */
function repeats(claim: LoggedClaim, struck: LoggedClaim): boolean {
  const gistOf = ({ sentence, subject, predicate, object, stance }: LoggedClaim): string =>
    JSON.stringify([sentence, subject.key, predicate, object?.key, stance]);
  return claim.id === struck.id || (claim.method !== SUPPLIED && gistOf(claim) === gistOf(struck));
}

export function logged(
  tx: ScopeTransaction,
  statement: Statement,
  { id: episodeId, noteId }: Episode,
  method: string,
): LoggedClaim {
  const { subject, predicate, object, objectKind, topic, stance, source, confidence, alongside } = statement;
  const when = [statement.eventTime, statement.validFrom, statement.validTo, statement.precision, statement.ongoing];
  // The wording is left out of the id, so that a claim survives an edit of the text around it. So is the scope, so that
  // it survives a restore under another name.
  const id = hashOf(
    noteId,
    subject.key,
    predicate,
    object?.key,
    objectKind,
    topic,
    stance,
    source,
    confidence,
    alongside,
    when,
  );
  return { ...statement, id, noteId, episodeId, method, recordedAt: tx.now, retractedAt: null };
}
