import { groupBy, unique } from "../collections.js";
import { INFERENCE } from "./claim.js";
import { type Instant, NEVER, type Period } from "./instant.js";
import { areRivals, ends, isFresher, sameValue, stops } from "./opposition.js";
import type { Span } from "./span.js";

export interface Outranking {
  readonly span: Span;
  readonly by: Span;
}

/** A stretch of valid time in which nothing changes. */
export interface Segment extends Period {
  readonly holding: readonly Span[];
  readonly outranked: readonly Outranking[];
}

/**
 * Walks valid time once. A claim that is stopped when it is no longer attested can never be the fresher one again,
 * so it is dropped, and each step looks only at the few claims that are still in play.
 *
 * `refuted` maps each inference that can never hold (rule 4) to the claim that refutes it.
 */
export function* sweep(spans: readonly Span[], refuted: ReadonlyMap<Span, Span>): Generator<Segment> {
  const timed = spans.filter((span) => span.stance !== "never");
  const starting = groupBy(timed, (span) => span.from);
  const expiring = groupBy(timed, (span) => span.to);
  const edges = unique(timed.flatMap((span) => [span.from, span.through + 1, span.to]))
    .filter((edge) => edge < NEVER)
    .sort((a, b) => a - b);

  let inPlay: Span[] = [];
  let attested: Span[] = [];
  for (const [index, at] of edges.entries()) {
    const to = edges[index + 1] ?? NEVER;
    const begun = starting.get(at) ?? [];
    attested = [...attested, ...begun].filter((span) => span.through >= at);
    const opposers = [...attested, ...(expiring.get(at) ?? [])].filter((span) => !refuted.has(span));
    const candidates = [...inPlay, ...begun].filter((span) => span.to > at);
    const standing = candidates.filter((span) => !opposers.some((other) => stops(other, span, at)));

    const { holding, outranked } = rankAt(standing, refuted, at);
    yield { from: at, to, holding, outranked };

    const lasting = new Set([...holding, ...outranked.map(({ span }) => span)]);
    inPlay = candidates.filter((span) => lasting.has(span) || span.through >= to);
  }
}

/** Rules 4 and 5: of the claims that nothing has stopped, those hold that no higher rank contradicts. */
function rankAt(standing: readonly Span[], refuted: ReadonlyMap<Span, Span>, at: Instant): Omit<Segment, keyof Period> {
  const holding: Span[] = [];
  const outranked: Outranking[] = [];
  for (const [, peers] of [...groupBy(standing, (span) => span.rank)].sort(([a], [b]) => b - a)) {
    const higher = [...holding];
    for (const span of peers) {
      if (span.stance === "ended") {
        const by = higher.find((held) => ends(span, held));
        const isLatestWord = by && higher.every((held) => !sameValue(held, by) || isFresher(span, held, at));
        if (isLatestWord) outranked.push({ span, by });
        continue;
      }
      const by = higher.find((held) => areRivals(held, span)) ?? refuted.get(span);
      if (!by) holding.push(span);
      else if (span.rank > INFERENCE || !higher.some((held) => sameValue(held, span))) outranked.push({ span, by });
    }
  }
  return { holding, outranked };
}
