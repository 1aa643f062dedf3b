import fc from "fast-check";
import { expect, test } from "vitest";
import { PREDICATES } from "../../predicates/index.js";
import { hashOf } from "../../src/hash.js";
import { isFact, isoOf, NEVER, timeline } from "../../src/timeline/index.js";
import { claimInputs, claimOf, day, SEED } from "../support/claims.js";
import { manualClock, newScope, open, runCypher } from "../support/open.js";
import { range } from "./support/results.js";

const RUNS = Number(process.env.FACTLINE_PROPERTY_RUNS ?? 40);
const TIMEOUT_MS = 900_000;

/** Undated statements in the order of their making, as most writes are, so that the short cut is taken. */
const plainInputs = claimInputs().map((inputs) =>
  inputs.map(({ subject, predicate, object, topic, source, stance }, index) => ({
    ...{ subject, predicate, object, topic, source, stance },
    eventTime: day(index),
  })),
);

/** Ties among five people, any of whom may be at either end. */
const tieInputs = fc
  .tuple(fc.constantFrom("partner_of", "partner_of", "friend_of"), claimInputs(), fc.infiniteStream(fc.nat(19)))
  .map(([predicate, inputs, picks]) =>
    inputs.map((input) => {
      const people = ["Ann", "Bo", "Cy", "Di", "Eli"];
      const pick = picks.next().value;
      const [subject] = people.splice(pick % 5, 1);
      return { ...input, predicate, subject, object: input.object && people[pick % 4], topic: undefined };
    }),
  );

/** Calls to `assert`: mostly of one claim, and sometimes of several. */
const calls = fc
  .tuple(fc.oneof(claimInputs(), plainInputs, tieInputs), fc.infiniteStream(fc.nat(4)))
  .map(([inputs, joins]) => {
    const batches: object[][] = [];
    for (const input of new Map(inputs.map((input) => [hashOf(input), input])).values()) {
      if (joins.next().value === 0 && batches.length > 0) batches.at(-1)?.push(input);
      else batches.push([input]);
    }
    return batches;
  });

/** The claim that the memory made of `input`, which differs from the generator's in its ids and keys. */
function asStored(input, { claimId }, noteId) {
  const claim = claimOf(input);
  const term = (given) => given && { name: given.name, key: given.key.toLowerCase() };
  const objectKind = PREDICATES[claim.predicate].to === "value" ? "value" : "entity";
  return { ...claim, id: claimId, noteId, subject: term(claim.subject), object: term(claim.object), objectKind };
}

const STORED_BELIEFS = `
  MATCH (a:Entity {scope: $scope})-[r]->(b) WHERE type(r) <> 'PAST_BELIEF'
  RETURN r.id AS id, type(r) AS type, a.name AS subject, b.name AS object, r.topic AS topic,
    r.validFrom.epochMillis AS from, r.validTo.epochMillis AS to, r.claimId AS claimId, r.confidence AS confidence,
    r.previous AS previous, r.supersededBy AS supersededBy, r.reason AS reason,
    [edge IN coalesce(r.conflicts, []) | edge.epochMillis] AS conflicts
  ORDER BY id`;

const asEdge = (belief) => ({
  id: belief.id,
  type: isFact(belief) ? belief.predicate.toUpperCase() : "CHALLENGER",
  subject: belief.subject.name,
  object: belief.object.name,
  topic: belief.topic,
  from: belief.from,
  to: belief.to === NEVER ? null : belief.to,
  claimId: belief.claimId,
  confidence: belief.confidence,
  previous: belief.previous ?? null,
  supersededBy: belief.supersededBy ?? null,
  reason: belief.reason ?? null,
  conflicts: belief.conflicts?.flatMap(({ from, to }) => [from, to]) ?? [],
});

test("the stored edges are the timeline of the claims, however these arrive", { timeout: TIMEOUT_MS }, async () => {
  const factline = await open();
  await fc.assert(
    fc.asyncProperty(calls, async (batches) => {
      const memory = factline.scope(newScope());
      const claims: ReturnType<typeof asStored>[] = [];
      for (const batch of batches) {
        const receipt = await memory.assert(batch);
        // Two inputs that differ only in spelling out a default are one claim, and cannot be paired with the receipt.
        fc.pre(receipt.claims.length === batch.length);
        claims.push(...batch.map((input, index) => asStored(input, receipt.claims[index], receipt.noteId)));
      }
      const derived = timeline(memory.scope, claims).beliefs.map(asEdge);
      expect(await runCypher(STORED_BELIEFS, { scope: memory.scope })).toEqual(
        derived.toSorted((a, b) => (a.id < b.id ? -1 : 1)),
      );
    }),
    { seed: SEED, numRuns: RUNS * 2, endOnFailure: true },
  );
});

test("`knownAt` returns exactly what was answered then, through edits too", { timeout: TIMEOUT_MS }, async () => {
  const clock = manualClock(day(0));
  const factline = await open({ clock });
  const answers = (memory, knownAt?: string) =>
    Promise.all([
      memory.current({ knownAt }),
      memory.current({ subject: "Ann", asOf: day(7), knownAt }),
      memory.history({ knownAt }),
      memory.history({ object: "Cy", status: "current", knownAt }),
    ]);
  const noteIds = fc.infiniteStream(fc.constantFrom(...range(8).map(String)));

  await fc.assert(
    fc.asyncProperty(calls, noteIds, async (batches, ids) => {
      const memory = factline.scope(newScope());
      const answered = new Map();
      for (const [index, batch] of batches.entries()) {
        clock.set(day(2 * index));
        const noteId = ids.next().value;
        await memory.assert(batch.map((claim) => ({ ...claim, noteId })));
        clock.set(day(2 * index + 1));
        answered.set(isoOf(clock().getTime()), await answers(memory));
      }
      clock.set(day(100));
      for (const [knownAt, then] of answered) expect(await answers(memory, knownAt)).toEqual(then);
    }),
    { seed: SEED, numRuns: RUNS / 2, endOnFailure: true },
  );
});
