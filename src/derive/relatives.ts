import type { Predicate } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import { isUnnamedRelative, type KinWord, kinWordOf, unnamedRelative } from "../english/kin-words.js";
import { claimsByObject, claimsInPart, type LoggedClaim, type ScopeTransaction } from "../graph/index.js";
import { unnamedTies } from "../graph/names.js";
import {
  type Claim,
  contains,
  type HeldBelief,
  isFact,
  isKnown,
  Naming,
  type Term,
  timeline,
} from "../timeline/index.js";
import type { Join, Ruling } from "./join.js";

const TIES: readonly Predicate[] = ["sibling_of", "parent_of", "partner_of"];

/** "`relative` is `of`'s sister", as a note implied it. */
interface Tie {
  readonly claim: LoggedClaim;
  readonly word: KinWord;
  readonly of: Term;
  readonly relative: Term;
}

export function bearsOnRelatives({ predicate, topic }: Claim): boolean {
  return TIES.includes(predicate) || topic === "gender" || (topic !== null && kinWordOf(topic) !== undefined);
}

/** "My sister" is Anna, for as long as she is the only sister that has a name. `given` are all the other aliases. */
export async function ruleOnRelatives(
  tx: ScopeTransaction,
  given: readonly Join[],
  mayJoin: (join: Join) => boolean,
): Promise<Ruling> {
  const ties = (await unnamedTies(tx)).flatMap(tieOf);
  const joins: Join[] = [];
  // Who "my sister's husband" is depends on who "my sister" is.
  const byDepth = groupBy(ties, ({ relative }) => relative.name.split("'s ").length);
  for (const [, level] of [...byDepth].sort(([a], [b]) => a - b)) {
    const naming = Naming.of([...given, ...joins]);
    const facts = await namedRelatives(tx, level, naming);
    for (const tie of uniqueBy(level, ({ relative }) => relative.key)) {
      const [from, of] = [tie.relative, naming.entity(tie.of)];
      const targets = [...onlyOne(candidatesFor(tie, of, facts)), unnamedRelative(of, tie.word)];
      const to = targets.find((to) => to.key !== from.key && mayJoin({ kind: "entity", from, to }));
      if (to) joins.push({ kind: "entity", from, to });
    }
  }
  return { governs: ({ kind, from }) => kind === "entity" && isUnnamedRelative(from), joins };
}

function tieOf(claim: LoggedClaim): Tie[] {
  const word = kinWordOf(claim.unnamedRelative ?? "");
  if (!word || !claim.object) return [];
  const [of, relative] = word.kin === "parent" ? [claim.object, claim.subject] : [claim.subject, claim.object];
  return [{ claim, word, of, relative }];
}

/** The ties of these people to relatives that have names, and the genders of those. */
async function namedRelatives(tx: ScopeTransaction, ties: readonly Tie[], naming: Naming): Promise<HeldBelief[]> {
  const spell = (terms: readonly Term[]): string[] => unique(terms.flatMap(({ key }) => naming.spellings(key)));
  const keys = spell(ties.map(({ of }) => of));
  const topics = unique(ties.flatMap(({ claim }) => claim.topic ?? []));
  const found = await Promise.all([
    claimsInPart(tx, { keys, families: [...TIES, "has_attribute"], by: "topic", only: topics }),
    claimsByObject(tx, keys, TIES),
  ]);
  const named = found.flat().filter((claim) => isKnown(claim) && claim.unnamedRelative === undefined);
  const people = spell(named.flatMap(({ subject, object }) => (object ? [subject, object] : [])));
  const genders = (
    await claimsInPart(tx, { keys: people, families: ["has_attribute"], by: "topic", only: ["gender"] })
  ).filter((claim) => isKnown(claim));
  const claims = uniqueBy([...named, ...genders], ({ id }) => id);
  return timeline(tx.scope, naming.apply(claims)).beliefs.filter(isFact);
}

function candidatesFor({ claim, word }: Tie, of: Term, facts: readonly HeldBelief[]): Term[] {
  const genderOf = ({ key }: Term): string | undefined =>
    facts.findLast(({ subject, topic }) => subject.key === key && topic === "gender")?.object.key;
  // A person has one partner, so "my wife" is she unless he is known to be a man. A sibling might be anyone.
  const fits = (person: Term): boolean =>
    !isUnnamedRelative(person) &&
    (!word.gender ||
      claim.topic !== null ||
      (genderOf(person) ?? (word.kin === "partner" && word.gender)) === word.gender);
  const relativeIn = ({ subject, object }: HeldBelief): Term | undefined => {
    if (subject.key === of.key && word.kin !== "parent") return object;
    return object.key === of.key && ["parent", "sibling", "partner"].includes(word.kin) ? subject : undefined;
  };
  const tied = facts
    .filter(({ predicate, topic }) => predicate === claim.predicate && topic === claim.topic)
    .flatMap((fact) => {
      const relative = relativeIn(fact);
      return relative && fits(relative) ? [{ fact, relative }] : [];
    });
  if (word.kin !== "partner") return tied.map(({ relative }) => relative);
  const then = tied.filter(({ fact }) => contains(fact, claim.eventTime));
  const next = tied.filter(({ fact }) => fact.from > claim.eventTime).slice(0, 1);
  return (then.length > 0 ? then : next).map(({ relative }) => relative);
}

function onlyOne(terms: readonly Term[]): Term[] {
  const distinct = uniqueBy(terms, ({ key }) => key);
  return distinct.length === 1 ? distinct : [];
}
