import { PREDICATES } from "../../predicates/index.js";
import { compareText, groupBy, unique } from "../collections.js";
import { type Claim, RANKS } from "./claim.js";
import { advance, BEGINNING, type Instant, NEVER, type Period } from "./instant.js";

/** A claim with its defaults filled in: which slot it speaks of, and when. */
export interface Span extends Claim, Period {
  readonly rank: number;
  /** The last instant at which it is attested. After that it lasts by inertia. */
  readonly through: Instant;
}

export function spansOf(claims: readonly Claim[]): Span[] {
  return completeDates(spreadOverTopics(claims)).map(spanOf);
}

/** Rules 1 and 8. */
export function spanOf(stated: Claim): Span {
  const claim = asEnding(stated);
  const spec = PREDICATES[claim.predicate];
  const topic = claim.topic ?? (claim.stance === "holds" ? spec.defaultTopic : null) ?? null;
  const base = { ...claim, ...canonicalEnds(claim), topic, rank: RANKS[claim.source].rank };
  if (spec.timeless) return { ...base, from: BEGINNING, to: NEVER, through: claim.eventTime };

  const from = claim.validFrom ?? (claim.stance === "never" ? BEGINNING : claim.eventTime);
  const precisionEnd = advance(from, claim.precision ?? "day", claim.utcOffset);
  const lastsOnePrecision =
    claim.stance === "never"
      ? claim.validFrom !== null && (claim.precision !== null || spec.brief)
      : claim.stance === "holds" && spec.brief;
  const to = claim.validTo ?? (lastsOnePrecision && !claim.ongoing ? precisionEnd : NEVER);

  let through = from;
  if (to !== NEVER) through = to - 1;
  else if (claim.ongoing) through = claim.eventTime;
  else if (claim.precision) through = precisionEnd - 1;
  return { ...base, from, to, through: Math.max(from, Math.min(through, claim.eventTime)) };
}

/** "Until March", said in May, tells only when something stopped. */
function asEnding(claim: Claim): Claim {
  const { stance, validFrom, validTo, eventTime } = claim;
  if (validFrom !== null || validTo === null) return claim;
  if (stance === "never" || (stance === "holds" && validTo > eventTime)) return claim;
  return { ...claim, stance: "ended", validFrom: validTo, validTo: null };
}

function canonicalEnds({ subject, predicate, object }: Claim): Pick<Claim, "subject" | "object"> {
  const swap = PREDICATES[predicate].symmetric && object && object.key < subject.key;
  return swap ? { subject: object, object: subject } : { subject, object };
}

export function takesTopicFromOthers(claim: Claim): boolean {
  return PREDICATES[claim.predicate].manyWithoutTopic === true && claim.topic === null && claim.stance === "holds";
}

function spreadOverTopics(claims: readonly Claim[]): Claim[] {
  const tie = (claim: Claim): string => JSON.stringify([claim.subject.key, claim.predicate, claim.object?.key]);
  const withTopic = groupBy(
    claims.filter((claim) => claim.topic !== null && claim.stance !== "never"),
    tie,
  );
  return claims.flatMap((claim) => {
    const others = takesTopicFromOthers(claim) ? withTopic.get(tie(claim)) : undefined;
    return others ? unique(others.map((other) => other.topic)).map((topic) => ({ ...claim, topic })) : [claim];
  });
}

/** Rule 8: `--03-04` stands for the latest-stated full date that ends in `-03-04`. */
function completeDates(claims: readonly Claim[]): Claim[] {
  const fullDates = claims
    .filter(
      ({ predicate, stance, object }) =>
        PREDICATES[predicate].to === "date" && stance === "holds" && !object?.key.startsWith("--"),
    )
    .sort((a, b) => b.eventTime - a.eventTime || compareText(a.id, b.id));
  return claims.map((claim) => {
    const monthAndDay = claim.object?.key.match(/^-(-\d\d-\d\d)$/)?.[1];
    if (!monthAndDay) return claim;
    const full = fullDates.find(
      ({ subject, predicate, object }) =>
        subject.key === claim.subject.key && predicate === claim.predicate && object?.key.endsWith(monthAndDay),
    );
    return full ? { ...claim, object: full.object } : claim;
  });
}
