import fc from "fast-check";
import { expect, test } from "vitest";
import {
  append,
  contains,
  horizonOf,
  isFact,
  isPlain,
  isSingleValued,
  NEVER,
  timeline,
} from "../../src/timeline/index.js";
import { claimInputs, claimOf, day, SEED } from "../support/claims.js";
import { naiveReading } from "./naive.js";

const options = { seed: SEED, numRuns: 2000 };
const claimSets = claimInputs().map((inputs) => inputs.map(claimOf));
const instants = Array.from({ length: 24 }, (_, count) => Date.parse(day(count - 1))).flatMap((t) => [t - 1, t, t + 1]);
const factsOf = (claims) => timeline("s", claims).beliefs.filter(isFact);

test("any order of arrival gives the same facts and challengers", () => {
  const withShuffle = claimSets.chain((claims) =>
    fc.tuple(fc.constant(claims), fc.shuffledSubarray(claims, { minLength: claims.length })),
  );
  fc.assert(
    fc.property(withShuffle, ([claims, shuffled]) => {
      expect(timeline("s", shuffled)).toEqual(timeline("s", claims));
    }),
    options,
  );
});

test("periods agree with a naive reading of the rules at every instant", () => {
  fc.assert(
    fc.property(claimSets, (claims) => {
      const facts = factsOf(claims);
      const heldAt = (t) =>
        facts
          .filter((fact) => contains(fact, t))
          .map((fact) => [fact.subject.key, fact.predicate, fact.topic, fact.object.key].join("/"))
          .sort();
      expect(instants.map(heldAt)).toEqual(instants.map(naiveReading(claims)));
    }),
    options,
  );
});

test("a single-valued slot overlaps only by `alongside` or as a conflict", () => {
  let overlaps = 0;
  fc.assert(
    fc.property(claimSets, (claims) => {
      const saidAlongside = new Set(claims.filter((claim) => claim.alongside).map((claim) => claim.object?.key));
      const facts = factsOf(claims).filter((fact) => isSingleValued(fact) && !saidAlongside.has(fact.object.key));
      for (const t of instants) {
        const held = facts.filter((fact) => contains(fact, t));
        for (const a of held.filter((a) =>
          held.some((b) => a !== b && a.subject.key === b.subject.key && a.topic === b.topic),
        )) {
          overlaps++;
          expect(a.conflicts.some((period) => contains(period, t))).toBe(true);
        }
      }
    }),
    options,
  );
  expect(overlaps).toBeGreaterThan(0);
});

test("the short cut for a plain, latest claim equals the full replay", () => {
  let shortCuts = 0;
  const byId = (beliefs) => beliefs.toSorted((a, b) => a.id.localeCompare(b.id));
  fc.assert(
    fc.property(claimInputs(), (inputs) => {
      const { subject, predicate, object = "Cy", topic, source } = inputs[0];
      const latest = claimOf({ subject, predicate, object, topic, source, eventTime: day(40) });
      const claims = inputs
        .slice(1)
        .filter((input) => input.subject === subject)
        .map(claimOf);
      if (!isPlain(latest) || claims.some((claim) => horizonOf(claim) >= latest.eventTime)) return;
      const before = timeline("s", claims).beliefs;
      const tail = append(
        "s",
        before.filter((belief) => belief.to === NEVER),
        latest,
      );
      if (!tail) return;
      shortCuts++;
      const closed = before.filter((belief) => belief.to !== NEVER);
      expect(byId([...closed, ...tail])).toEqual(byId(timeline("s", [...claims, latest]).beliefs));
    }),
    { ...options, numRuns: 6000 },
  );
  expect(shortCuts).toBeGreaterThan(500);
});
