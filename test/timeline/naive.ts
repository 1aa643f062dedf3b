import { PREDICATES } from "../../predicates/index.js";
import { NEVER } from "../../src/timeline/index.js";
import { type Span, spansOf } from "../../src/timeline/span.js";

/** Rules 2 to 7 read word for word at one instant, sharing with the product only the defaults of rules 1 and 8. */
export function naiveReading(claims) {
  const all = spansOf(claims);
  const people = (c: Span) => (PREDICATES[c.predicate].symmetric ? [c.subject.key, c.object?.key] : [c.subject.key]);
  const value = (c: Span) => [c.subject.key, c.predicate, c.topic, c.object?.key].join("/");
  const overlaps = (a: Span, b: Span) => a.from < b.to && b.from < a.to;
  const matches = (denial: Span, c: Span) =>
    denial.predicate === c.predicate &&
    [null, c.topic].includes(denial.topic) &&
    (denial.object
      ? denial.subject.key === c.subject.key && denial.object.key === c.object.key
      : people(c).includes(denial.subject.key));

  const voided = (c: Span) =>
    all.some((later) => {
      if (later.eventTime <= c.eventTime || later.rank < c.rank) return false;
      if (later.stance === "never") return matches(later, c) && overlaps(later, c);
      if (c.from <= later.eventTime) return false;
      if (later.stance === "ended") return later.object && matches(later, c) && later.from <= c.from;
      return later.from > later.eventTime && value(later) === value(c) && overlaps(later, c);
    });
  const values = all.filter((c) => c.stance === "holds" && !voided(c));
  const endings = all.filter((c) => c.stance === "ended");

  const freshness = (c: Span, t) => [Math.min(c.through, t), c.eventTime, Number(c.stance === "ended" && !!c.object)];
  const fresher = (a: Span, b: Span, t) =>
    (freshness(a, t)
      .map((x, i) => x - freshness(b, t)[i])
      .find(Boolean) ?? 0) > 0;
  const ended = (c: Span, t, others = values) =>
    t < c.from ||
    t >= c.to ||
    endings.some((e) => e.from <= t && e.rank >= c.rank && matches(e, c) && fresher(e, c, t)) ||
    others.some(
      (k) =>
        value(k) === value(c) &&
        k.to <= t &&
        k.rank >= c.rank &&
        (fresher(k, c, t) || (c.to === NEVER && c.through < k.to)),
    );

  const alongside = new Set(values.filter((c) => c.alongside));
  for (const c of values.toSorted((a, b) => a.through - b.through)) {
    if ([...alongside].some((a) => value(a) === value(c) && !ended(a, c.through))) alongside.add(c);
  }
  const rivals = (a: Span, b: Span) => {
    const spec = PREDICATES[a.predicate];
    if (spec.opposite === b.predicate) return a.subject.key === b.subject.key && a.object.key === b.object.key;
    const single = spec.values !== "many" && !(a.predicate === "uses" && a.topic === null);
    const sameSlot = a.predicate === b.predicate && a.topic === b.topic && people(a).some((p) => people(b).includes(p));
    return single && sameSlot && value(a) !== value(b) && !alongside.has(a) && !alongside.has(b);
  };

  const holdingAmong = (live: Span[], t) => {
    const holds = (c: Span) =>
      !ended(c, t, live) &&
      !live.some((r) => r.from <= t && r.rank >= c.rank && rivals(r, c) && fresher(r, c, t)) &&
      !live.some((r) => r.rank > c.rank && rivals(r, c) && holds(r));
    return live.filter(holds);
  };

  const firm = values.filter((c) => c.rank > 0);
  const refuted = (guess: Span) => {
    const held = holdingAmong(firm, guess.eventTime);
    if (held.some((c) => value(c) === value(guess))) return false;
    const denials = all.filter((d) => d.rank > 0 && d.stance !== "holds" && matches(d, guess));
    return (
      held.some((c) => rivals(c, guess)) ||
      denials.some((d) =>
        d.stance === "never"
          ? d.eventTime <= guess.eventTime && overlaps(d, guess)
          : d.from <= guess.eventTime && (d.object || firm.some((c) => value(c) === value(guess) && c.from <= d.from)),
      )
    );
  };
  const live = values.filter((c) => c.rank > 0 || !refuted(c));
  return (t) => [...new Set(holdingAmong(live, t).map(value))].sort();
}
