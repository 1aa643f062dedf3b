import { PREDICATES, type Predicate } from "../../predicates/predicates.js";
import type { EntityRef, Fact, Source } from "../../src/index.js";
import { hasOwnKey } from "../../src/timeline/naming.js";

/** An entity as results give it. */
export interface Named {
  name: string;
  key?: string;
}

export type Said = Pick<Fact, "subject" | "subjectKey" | "predicate" | "topic"> & { object: string | null };

/** A slot as its subject has it, and as its object does. */
const LABELS: Record<Predicate, [own: string, reverse: string]> = {
  sibling_of: ["sibling", "sibling"],
  parent_of: ["parent of", "child of"],
  partner_of: ["partner", "partner"],
  friend_of: ["friend", "friend"],
  born_on: ["born", "birth of"],
  located_in: ["based in", "home of"],
  works_at: ["works at", "employs"],
  has_role: ["role", "role of"],
  reports_to: ["reports to", "manages"],
  studies_at: ["studies at", "students"],
  member_of: ["member of", "members"],
  works_on: ["works on", "worked on by"],
  travels_to: ["trip to", "visited by"],
  scheduled_for: ["scheduled for", "date of"],
  likes: ["likes", "liked by"],
  dislikes: ["dislikes", "disliked by"],
  prefers: ["prefers", "preferred by"],
  owns: ["owns", "owned by"],
  uses: ["uses", "used by"],
  depends_on: ["depends on", "needed by"],
  decided: ["decided", "decided by"],
  subscribes_to: ["plan", "plan of"],
  has_contact: ["contact", "contact for"],
  has_attribute: ["is", "named by"],
};

export const SOURCE_NAMES: Record<Source, string> = {
  system_of_record: "system of record",
  user_statement: "user",
  tool_result: "tool result",
  document: "document",
  agent_inference: "inference",
};

export function slotOf({ predicate, topic }: Pick<Said, "predicate" | "topic">): string {
  if (topic === null) return LABELS[predicate][0];
  return predicate === "has_contact" && !topic.endsWith("contact") ? `${topic} contact` : topic;
}

export function reverseSlotOf(fact: Pick<Said, "predicate" | "topic">): string {
  if (fact.topic === null) return LABELS[fact.predicate][1];
  return `${slotOf(fact)} ${fact.predicate === "has_contact" ? "for" : "of"}`;
}

export const nameOf = (name: string): string => (name === "(self)" ? "The user" : name);
export const withKey = ({ name, key }: Named): string => (key ? `${nameOf(name)} (${key})` : nameOf(name));
export const idOf = ({ name, key }: Named): string => JSON.stringify(key ?? [name]);
export const refOf = ({ name, key }: Named): EntityRef => (key ? { name, key } : name);
export const withOwnKey = (term: Required<Named>): Named => (hasOwnKey(term) ? term : { name: term.name });
export const subjectOf = (fact: Said): Named => ({ name: fact.subject, key: fact.subjectKey });
export const objectOf = (fact: Fact): Named => ({ name: fact.object, key: fact.objectKey });

/** How a fact reads from one of its ends. */
export function seenFrom(entity: Named, fact: Fact): { slot: string; other: Named; isOwn: boolean } {
  const isOwn = idOf(subjectOf(fact)) === idOf(entity);
  return { isOwn, slot: isOwn ? slotOf(fact) : reverseSlotOf(fact), other: isOwn ? objectOf(fact) : subjectOf(fact) };
}

export const canEnd = (fact: Fact): boolean =>
  !PREDICATES[fact.predicate].timeless && ["current", "planned"].includes(fact.status);

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
