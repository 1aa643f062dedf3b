import { PREDICATE_NAMES, type Predicate } from "../../predicates/index.js";
import { type KinWord, kinWordOf } from "../english/kin-words.js";
import { singularOf } from "../english/words.js";
import type { Direction } from "../graph/index.js";
import { topicOf } from "../timeline/index.js";

/** The most facts in a management chain or a chain of dependencies. */
export const MAX_DEPTH = 100;

export interface Following {
  readonly kind: "predicate";
  readonly predicate: Predicate;
  readonly direction: Direction;
  readonly topic?: string;
  /** How many times over it is followed. */
  readonly depth: number;
}

/** A way from one entity to others. */
export type Relation = Following | { readonly kind: "kin"; readonly word: KinWord } | { readonly kind: "colleague" };

/** What a fact's object is to its subject, and what its subject is to its object. */
export const ROLES: Readonly<Partial<Record<Predicate, readonly [string, string]>>> = {
  friend_of: ["friend", "friend"],
  reports_to: ["manager", "direct report"],
  works_at: ["employer", "employee"],
  studies_at: ["school", "student"],
  member_of: ["group", "member"],
  works_on: ["project", "contributor"],
  located_in: ["location", "resident"],
  owns: ["possession", "owner"],
  depends_on: ["dependency", "dependent"],
};

export function following(predicate: Predicate, direction: Direction = "out", depth = 1): Following {
  return { kind: "predicate", predicate, direction, depth };
}

const RELATIONS = new Map<string, Relation>([
  ...PREDICATE_NAMES.flatMap((predicate): [string, Relation][] => {
    const [object, subject] = ROLES[predicate] ?? [];
    return [
      [topicOf(predicate), following(predicate)],
      ...(subject ? [[subject, following(predicate, "in")] as [string, Relation]] : []),
      ...(object ? [[object, following(predicate)] as [string, Relation]] : []),
    ];
  }),
  ["boss", following("reports_to")],
  ["report", following("reports_to", "in")],
  ["management chain", following("reports_to", "out", MAX_DEPTH)],
  ...["colleague", "coworker", "co worker", "workmate"].map((word) => [word, { kind: "colleague" }] as const),
]);

/** Reads a predicate, a kin word or a role, in the singular or the plural. */
export function relationOf(text: string): Relation | undefined {
  const word = kinWordOf(text);
  if (word) return { kind: "kin", word };
  const key = topicOf(text);
  return RELATIONS.get(key) ?? RELATIONS.get(singularOf(key));
}
