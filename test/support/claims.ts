import fc from "fast-check";
import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { hashOf } from "../../src/hash.js";
import { type Claim, DAY, RANKS } from "../../src/timeline/index.js";

export const SEED = 20261225;

/** A claim as the public API takes it, turned into one as the timeline takes it. */
export function claimOf(input): Claim {
  const time = (value) => (value === undefined ? null : new Date(value).getTime());
  const source = input.source ?? "user_statement";
  const id = hashOf(input);
  return {
    id,
    noteId: id,
    episodeId: id,
    subject: { key: input.subject, name: input.subject },
    predicate: input.predicate,
    object: input.object ? { key: input.object, name: input.object } : null,
    objectKind: "entity",
    topic: input.topic ?? null,
    stance: input.stance ?? "holds",
    source,
    confidence: RANKS[source].confidence,
    eventTime: time(input.eventTime),
    utcOffset: 0,
    validFrom: time(input.validFrom),
    validTo: time(input.validTo),
    precision: input.precision ?? null,
    ongoing: input.ongoing ?? false,
    alongside: input.alongside ?? false,
  };
}

export const day = (count: number) => new Date(Date.UTC(2024, 0, 1) + count * DAY).toISOString();

const rarely = (arbitrary, freq = 3) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: freq }, { arbitrary, weight: 1 });

/** Few names and few days, so that claims collide. */
function claimInput(predicates: Predicate[]) {
  return fc
    .record({
      predicate: fc.constantFrom(...predicates),
      subject: fc.constantFrom("Ann", "Ann", "Ann", "Bo"),
      object: fc.constantFrom("Cy", "Di", "Eli"),
      topic: fc.constantFrom("one", "one", "two", undefined),
      stance: rarely(fc.constantFrom("ended", "ended", "never")),
      unnamed: rarely(fc.constant(true)),
      source: rarely(fc.constantFrom("system_of_record", "agent_inference"), 1),
      said: fc.integer({ min: 0, max: 12 }),
      from: rarely(fc.integer({ min: 0, max: 14 }), 1),
      length: rarely(fc.integer({ min: 1, max: 6 })),
      precision: rarely(fc.constantFrom("day", "week"), 5),
      ongoing: rarely(fc.constant(true), 5),
      alongside: rarely(fc.constant(true), 7),
    })
    .map(({ said, from, length, unnamed, topic, object, ...rest }) => ({
      ...rest,
      object: unnamed && rest.stance ? undefined : object,
      topic: PREDICATES[rest.predicate].values === "one per topic" ? topic : undefined,
      eventTime: day(said),
      validFrom: from === undefined ? undefined : day(from),
      validTo: length === undefined ? undefined : day((from ?? 3) + length),
    }));
}

const FAMILIES: Predicate[][] = [
  ["works_at"],
  ["uses"],
  ["likes", "dislikes"],
  ["partner_of"],
  ["friend_of"],
  ["travels_to"],
  ["subscribes_to"],
  ["sibling_of"],
];

export const claimInputs = (maxLength = 8) =>
  fc
    .constantFrom(...FAMILIES)
    .chain((family) =>
      fc.uniqueArray(claimInput(family), { minLength: 1, maxLength, size: "max", selector: (input) => hashOf(input) }),
    );

/** A long run of simple claims on one slot, in no order of time: late ones, dated ones, and a few of a higher rank. */
export const longSlotInputs = (minLength: number) =>
  fc
    .tuple(
      fc.constantFrom(["agent_inference", "user_statement"], ["user_statement", "system_of_record"]),
      fc.constantFrom({ predicate: "works_at" }, { predicate: "uses", topic: "one" }, { predicate: "subscribes_to" }),
      fc.array(fc.tuple(fc.constantFrom("Cy", "Cy", "Di", "Eli"), fc.nat(90), fc.nat(30), fc.nat(19)), { minLength }),
    )
    .map(([[usual, higher], slot, rows]) =>
      rows.map(([object, from, delay, pick], index) => ({
        ...{ ...slot, subject: "Ann", object, noteId: `n${index}`, source: pick === 7 ? higher : usual },
        ...(pick % 2 === 0 ? { eventTime: day(from) } : { eventTime: day(from + delay), validFrom: day(from) }),
      })),
    );
