import type { Predicate } from "../../predicates/index.js";
import type { KinWord } from "../english/kin-words.js";
import type { Instant, Term } from "../timeline/index.js";

/** A slot that a subject already has, with one claim that was made in it. */
export interface KnownSlot {
  readonly topic: string;
  readonly object: Term | null;
  readonly sentence: string | null;
}

/** What the checks need to know of the memory. The model never sees any of it. */
export interface Acquaintance {
  /** The people whose name is, or starts with, this word. */
  peopleCalled(firstName: Term): Promise<Term[]>;
  kindsOf(entity: Term): Promise<readonly string[]>;
  slotsOf(subject: Term, predicate: Predicate): Promise<KnownSlot[]>;
  relativesOf(person: Term, word: KinWord, at: Instant): Promise<Term[]>;
  employersOf(person: Term, at: Instant): Promise<Term[]>;
}
