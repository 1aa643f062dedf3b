import type { Alias, HeldBelief, Term } from "../timeline/index.js";

export const REVIEW_KINDS = [
  "doubted",
  "unconfirmed",
  "neighbour_superseded",
  "low_confidence",
  "conflict",
  "challenger",
  "duplicate_entity",
  "duplicate_topic",
  "failed_note",
  "ambiguous_name",
  "impossible_kin",
] as const;
export type ReviewKind = (typeof REVIEW_KINDS)[number];

/** Something that is probably stale or wrong. */
export interface Concern<Fact extends HeldBelief = HeldBelief> {
  readonly kind: ReviewKind;
  readonly score: number;
  readonly reason: string;
  readonly question: string;
  readonly facts: readonly Fact[];
  readonly alias?: { readonly kind: Alias["kind"]; readonly from: Term; readonly to: Term };
  readonly name?: string;
  readonly claimId?: string;
  readonly candidates?: Term[];
  readonly noteId?: string;
}
