import type { Predicate } from "../../predicates/index.js";
import type { ErrorCode } from "../errors.js";
import type { Rejection, Usage } from "../reader/reading.js";
import {
  type Claim,
  hasOwnKey,
  isoOf,
  type Outcome,
  type Source,
  type Stance,
  spanOf,
  type Verdict,
} from "../timeline/index.js";

/** A claim that was stored, and why it did or did not change the current value. */
export interface StoredClaim {
  claimId: string;
  outcome: Exclude<Outcome, "rejected">;
  reason: string;
  subject: string;
  /** These two are there for an entity that was given a key. */
  subjectKey?: string;
  objectKey?: string;
  predicate: Predicate;
  object: string | null;
  topic: string | null;
  stance: Stance;
  source: Source;
  alongside: boolean;
  /** As the claim gives them. A claim that gives no `validFrom` holds from its event time. */
  validFrom: string | null;
  validTo: string | null;
}

/** Something that the model wrote, and that failed a check. */
export interface RejectedClaim {
  claimId: null;
  outcome: "rejected";
  reason: string;
  said: string;
}

export interface Receipt {
  noteId: string;
  recordedAt: string;
  state: "read" | "pending" | "failed" | "duplicate";
  /** There if the note replaced an earlier version with the same id. */
  edited?: true;
  claims: (StoredClaim | RejectedClaim)[];
  /** Why a `failed` note could not be read. The note is kept, and `work` tries it again. */
  error?: { code: ErrorCode; message: string };
  /** Trouble that lost nothing, such as an embedding that must wait. */
  warnings?: string[];
  /** What reading it cost, if a model did. */
  usage?: Usage;
}

export function storedClaim(claim: Claim, { outcome, reason }: Verdict): StoredClaim {
  const { predicate, stance, source, alongside, validFrom, validTo } = claim;
  return {
    claimId: claim.id,
    outcome,
    reason,
    subject: claim.subject.name,
    ...(hasOwnKey(claim.subject) && { subjectKey: claim.subject.key }),
    ...(claim.object && hasOwnKey(claim.object) && { objectKey: claim.object.key }),
    predicate,
    object: claim.object?.name ?? null,
    topic: spanOf(claim).topic,
    stance,
    source,
    alongside,
    validFrom: validFrom === null ? null : isoOf(validFrom),
    validTo: validTo === null ? null : isoOf(validTo),
  };
}

export function rejectedClaim({ said, reason }: Rejection): RejectedClaim {
  return { claimId: null, outcome: "rejected", reason, said };
}
