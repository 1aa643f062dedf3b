import { PREDICATES, WORDINGS } from "../../predicates/index.js";
import { unique, uniqueBy } from "../collections.js";
import type { StoredFact } from "../graph/index.js";
import { cite } from "../recall/context/lines.js";
import { isInConflict, type Reached } from "../relations/index.js";
import { contains, dayOf, type Instant, NEVER, SELF, shownName, type Term } from "../timeline/index.js";
import { daysInWords, heldDays, startInWords } from "./dates.js";
import type { Graph } from "./graph.js";

/** An answer spells out this many results, and counts the rest. */
const MOST_TOLD = 12;

const SECOND_PERSON: Readonly<Record<string, string>> = { is: "are", was: "were", has: "have" };

/** Puts facts into English, for one asker at one time. */
export class Voice {
  constructor(
    /** Who is "you". */
    private readonly you: Term,
    private readonly now: Instant,
    private readonly graph: Graph,
  ) {}

  name(term: Term): string {
    return term.key === this.you.key || term.key === SELF.key
      ? "you"
      : shownName(term).replace(`${SELF.name}'s`, "your");
  }

  possessive(term: Term): string {
    return this.name(term) === "you" ? "your" : `${this.name(term)}'s`;
  }

  /** A subject and a verb that agrees with it. */
  says(subject: Term, verb: string): string {
    if (this.name(subject) !== "you") return `${this.name(subject)} ${verb}`;
    return `you ${verb.replace(/^\w+/, (word) => SECOND_PERSON[word] ?? word.replace(/s$/, ""))}`;
  }

  /** A fact that does not hold now always has its dates. */
  fact(fact: StoredFact, isDated = false): string {
    const { subject, predicate, topic, object } = fact;
    const verb = WORDINGS[predicate].says[fact.to <= this.now ? 1 : 0];
    const value = fact.objectKind === "value" ? object.name.replace(/^--(?=\d\d-\d\d$)/, "") : this.name(object);
    const isRole = predicate === "has_contact" && /^(main|billing|technical)$/.test(topic ?? "");
    const label = isRole ? `${topic} contact` : (predicate === "has_attribute" || predicate === "has_contact") && topic;
    const remarks = [
      !label && topic !== PREDICATES[predicate].defaultTopic && topic,
      (isDated || !contains(fact, this.now) || PREDICATES[predicate].brief) && this.#dates(fact),
      fact.source === "agent_inference" && "unconfirmed",
    ].filter(Boolean);
    const said = label
      ? `${this.possessive(subject)} ${label}${verb === "is" ? ":" : " was"} ${value}`
      : `${this.says(subject, verb)} ${value}`;
    return `${said}${remarks.length > 0 ? ` (${remarks.join(", ")})` : ""} ${cite(fact)}`;
  }

  /** The facts that lead to some results, each once. */
  paths(results: readonly Reached[], isDated = false): string {
    const told = results.slice(0, MOST_TOLD);
    const ties = told.flatMap(({ path }) => path.map((tie) => ({ ...tie, isLast: tie === path.at(-1) })));
    const facts = uniqueBy(ties, ({ fact }) => fact.id).map(({ fact, isLast }) => this.fact(fact, isDated && isLast));
    return sentences(facts.join("; "), assumptionsOf(told));
  }

  conflictIn(results: readonly Reached[], at: Instant): string | undefined {
    return results.some((result) => isInConflict(result, at))
      ? "The notes conflict, and neither outranks the other"
      : undefined;
  }

  #dates(fact: StoredFact): string | false {
    const claim = this.graph.claimOf(fact);
    const days = heldDays(fact, claim);
    if (PREDICATES[fact.predicate].timeless || (fact.predicate === "scheduled_for" && fact.to === NEVER)) return false;
    if (fact.to === NEVER) return `from ${startInWords(fact, claim)}`;
    if (PREDICATES[fact.predicate].brief) return `${days.isVague ? "within " : ""}${daysInWords(days)}`;
    return `from ${startInWords(fact, claim)} until ${dayOf(fact.to)}`;
  }
}

export function assumptionsOf(results: readonly Reached[]): string | false {
  const assumed = unique(results.flatMap(({ assumes }) => assumes ?? []));
  return assumed.length > 0 && `This assumes: ${assumed.join("; ")}`;
}

export function listed(items: readonly string[], conjunction = "and"): string {
  const told = items.length > MOST_TOLD ? [...items.slice(0, MOST_TOLD), `${items.length - MOST_TOLD} more`] : items;
  return told.length > 1 ? `${told.slice(0, -1).join(", ")} ${conjunction} ${told.at(-1)}` : (told[0] ?? "");
}

/** Only "you" is given a capital, since a name such as "iOS" has its own spelling. */
export function sentences(...parts: readonly (string | false | undefined)[]): string {
  return parts
    .flatMap((part) => part || [])
    .map((part) => `${part.replace(/^you(?=r?\b)/, "You")}${part.endsWith(".") ? "" : "."}`)
    .join(" ");
}
