import { PREDICATES } from "../../predicates/index.js";
import { compareText, groupBy } from "../collections.js";
import { hashOf } from "../hash.js";
import {
  type Belief,
  corroborate,
  type HeldBelief,
  type OutrankedBelief,
  openFact,
  outrankedReason,
  sourcedFrom,
} from "./belief.js";
import type { Claim } from "./claim.js";
import { contestsOf } from "./contests.js";
import type { Instant, Period } from "./instant.js";
import { areRivals, canHaveRivals, isAbout } from "./opposition.js";
import { refutations } from "./refutation.js";
import { type Span, spansOf } from "./span.js";
import { inheritAlongside, withoutVoided } from "./standing.js";
import { type Segment, sweep } from "./sweep.js";

export interface Timeline {
  readonly beliefs: readonly Belief[];
  /** For each fact's id, the ids of the claims that held in it, its source first. */
  readonly support: ReadonlyMap<string, readonly string[]>;
}

/** Rule 9: touching periods of one value. */
interface Run {
  readonly from: Instant;
  to: Instant;
  readonly spans: Set<Span>;
  /** The claim that held last, which says what its rivals are when it stops. */
  last: Span;
  readonly conflicts: Period[];
  readonly replaced: Run[];
  successor?: Run;
}

/** What a set of claims makes true, and when. The order of `claims` does not matter. `scope` only salts the ids. */
export function timeline(scope: string, claims: readonly Claim[]): Timeline {
  const ordered = claims.toSorted(byStatement);
  const beliefs: Belief[] = [];
  const support = new Map<string, string[]>();
  for (const contest of contestsOf(spansOf(ordered))) {
    const spans = inheritAlongside(withoutVoided(contest));
    const runs = new Runs();
    const challengers = new Challengers(scope);
    for (const segment of sweep(spans, refutations(spans))) {
      runs.extend(segment);
      challengers.extend(segment);
    }
    for (const run of runs.all) {
      const fact = factOf(scope, run);
      beliefs.push(fact);
      support.set(
        fact.id,
        byAuthority(run).map((span) => span.id),
      );
    }
    beliefs.push(...challengers.all);
  }
  return { beliefs: beliefs.sort((a, b) => a.from - b.from || compareText(a.id, b.id)), support };
}

class Runs {
  readonly all: Run[] = [];
  #open = new Map<string, Run>();

  extend({ from, to, holding }: Segment): void {
    const held = new Map<string, Run>();
    const byValue = groupBy(holding, (span) => `${span.predicate}\0${span.subject.key}\0${span.object?.key}`);
    for (const [value, spans] of byValue) {
      const run = this.#open.get(value) ?? this.#start(from, spans[0]);
      run.to = to;
      run.last = spans.find((span) => span.alongside) ?? spans[0];
      for (const span of spans) run.spans.add(span);
      held.set(value, run);
    }

    const exclusive = [...held.values()].filter(({ last }) => canHaveRivals(last));
    const rivalsOf = (run: Run): Run[] => exclusive.filter((other) => areRivals(other.last, run.last));
    for (const run of exclusive.filter((run) => exclusive.some((other) => areRivals(other.last, run.last)))) {
      const touching = run.conflicts.at(-1)?.to === from ? run.conflicts.pop() : undefined;
      run.conflicts.push({ from: touching?.from ?? from, to });
    }
    for (const [value, stopped] of this.#open) {
      if (held.has(value)) continue;
      const rivals = rivalsOf(stopped);
      stopped.successor = rivals[0];
      for (const rival of rivals) if (rival.from === from) rival.replaced.push(stopped);
    }
    this.#open = held;
  }

  #start(from: Instant, span: Span): Run {
    const run: Run = { from, to: from, spans: new Set(), last: span, conflicts: [], replaced: [] };
    this.all.push(run);
    return run;
  }
}

class Challengers {
  readonly all: OutrankedBelief[] = [];
  readonly #latest = new Map<Span, number>();

  constructor(private readonly scope: string) {}

  extend({ from, to, outranked }: Segment): void {
    for (const { span, by } of outranked) {
      const reason = outrankedReason(span, by);
      const index = this.#latest.get(span) ?? -1;
      const latest = this.all[index];
      if (latest?.to === from && latest.reason === reason) {
        this.all[index] = { ...latest, to };
        continue;
      }
      // An ending may name no object; it is shown on the value that it failed to end.
      const { subject, object, objectKind, topic } = span.stance === "ended" ? by : span;
      const id = hashOf(this.scope, span.id, subject.key, topic, object?.key, from);
      const claim = sourcedFrom({ ...span, subject, object, objectKind, topic });
      this.#latest.set(span, this.all.length);
      this.all.push({ ...claim, kind: "challenger", id, from, to, stance: span.stance, reason });
    }
  }
}

function factOf(scope: string, run: Run): HeldBelief {
  const source = sourceOf(run);
  const stated = [...run.spans].sort(byStatement);
  const notes = [...groupBy(stated, (span) => span.noteId).values()];
  return {
    ...openFact(scope, source, run.from),
    to: run.to,
    notes: notes.length,
    statedAt: (stated.at(-1) ?? source).eventTime,
    confidence: notes.map((spans) => Math.max(...spans.map((span) => span.confidence))).reduce(corroborate),
    previous: replacedAt(run, source.subject.key),
    previousAtObject: PREDICATES[source.predicate].symmetric ? replacedAt(run, source.object?.key) : null,
    supersededBy: run.successor ? openFact(scope, run.successor.last, run.successor.from).id : null,
    conflicts: run.conflicts,
  };
}

function replacedAt(run: Run, end: string | undefined): string | null {
  const replaced = run.replaced.map(sourceOf).find((span) => isAbout(span, end));
  return (replaced?.subject.key === end ? replaced?.object : replaced?.subject)?.name ?? null;
}

function sourceOf(run: Run): Span {
  return byAuthority(run)[0] ?? run.last;
}

function byAuthority(run: Run): Span[] {
  return [...run.spans].sort((a, b) => b.rank - a.rank || byStatement(a, b));
}

function byStatement(a: Claim, b: Claim): number {
  return a.eventTime - b.eventTime || compareText(a.id, b.id);
}
