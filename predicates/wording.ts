import type { Predicate } from "./predicates.js";

/** How English says a predicate. Lists are separated by commas. The catalogue of slots has more nouns. */
export interface Wording {
  /** A fact of it, in the present and in the past. */
  readonly says: readonly [present: string, past: string];
  /** Verbs from subject to object: "Edda works at Eskil". A regular verb stands for all its forms. */
  readonly verbs?: string;
  /** Verbs that run the other way: "Eskil employs Edda". */
  readonly reversed?: string;
  /** Words that ask for its object, and for its subject. */
  readonly objects?: string;
  readonly subjects?: string;
}

export const WORDINGS: Readonly<Record<Predicate, Wording>> = {
  sibling_of: { says: ["is a sibling of", "was a sibling of"] },
  parent_of: { says: ["is a parent of", "was a parent of"] },
  partner_of: { says: ["is the partner of", "was the partner of"], verbs: "marry" },
  friend_of: { says: ["is a friend of", "was a friend of"], objects: "friend" },
  born_on: {
    says: ["was born on", "was born on"],
    objects: "born, birth date, age, how old, older, younger, oldest, youngest",
  },
  located_in: {
    says: ["is in", "was in"],
    verbs: "live, based, located, headquartered, reside, move, relocate, keep, kept, leave, left",
    objects: "where, country",
    subjects: "resident",
  },
  works_at: {
    says: ["works at", "worked at"],
    verbs: "work, employed by, join, leave, left, quit",
    reversed: "employ, hire",
    objects: "job",
    subjects: "employee, staff",
  },
  has_role: { says: ["has the role", "had the role"], verbs: "work as, become, became, do for a living, do for work" },
  reports_to: {
    says: ["reports to", "reported to"],
    verbs: "report to, managed by",
    reversed: "manage, supervise",
    subjects: "report, direct report",
  },
  studies_at: { says: ["is a student at", "was a student at"], verbs: "study, attend, educated", subjects: "student" },
  member_of: {
    says: ["is a member of", "was a member of"],
    verbs: "belong, member of, join, leave, left, quit",
    objects: "team, group",
    subjects: "member",
  },
  works_on: { says: ["works on", "worked on"], verbs: "work on" },
  travels_to: {
    says: ["has a trip to", "had a trip to"],
    verbs: "travel, travelling, travelled, visit, fly, flew, go, going, went, been to, leave for",
    objects: "flight",
  },
  scheduled_for: {
    says: ["is scheduled for", "was scheduled for"],
    objects: "when, what date, what day, date, due, deadline, scheduled, until",
  },
  likes: { says: ["likes", "liked"], verbs: "like, love, enjoy" },
  dislikes: { says: ["dislikes", "disliked"], verbs: "dislike, hate" },
  prefers: { says: ["prefers", "preferred"], verbs: "prefer", objects: "preference, preferred, favourite, favorite" },
  owns: { says: ["owns", "owned"], verbs: "own, buy, bought, sell, sold", reversed: "owned by", subjects: "owner" },
  uses: { says: ["uses", "used"], verbs: "use, uses, used, using", objects: "tool, vendor" },
  depends_on: {
    says: ["depends on", "depended on"],
    verbs: "depend, rely, need",
    objects: "dependency",
    subjects: "dependent",
  },
  decided: { says: ["decided on", "had decided on"], verbs: "decide, choose, chose", objects: "decision, policy" },
  subscribes_to: { says: ["is on", "was on"], verbs: "subscribe, pay for, upgrade, downgrade, cancel, cancelled" },
  has_contact: { says: ["is", "was"], verbs: "talk to, speak to" },
  has_attribute: { says: ["is", "was"] },
};
