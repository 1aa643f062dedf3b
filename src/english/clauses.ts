import { match } from "ts-pattern";
import { type Belief, DAY, SELF, shownName, type Term } from "../timeline/index.js";

export function nameOf(term: Term): string {
  return term.key === SELF.key ? "the user" : shownName(term);
}

/** A belief as a clause, such as "Edda works at Eskil". */
export function clauseOf({ subject, predicate, object, topic }: Belief): string {
  const [who, what] = [nameOf(subject), nameOf(object)];
  const labelled = (preposition: string): string => (topic === null ? "" : ` ${preposition} ${topic}`);
  return match(predicate)
    .with("sibling_of", () => `${who} is a sibling of ${what}`)
    .with("parent_of", () => `${who} is a parent of ${what}`)
    .with("partner_of", () => `${who} is the partner of ${what}`)
    .with("friend_of", () => `${who} is a friend of ${what}`)
    .with("born_on", () => `${who} was born on ${what}`)
    .with("located_in", () => `${who} is based in ${what}`)
    .with("has_role", () => `${who}'s role is ${what}`)
    .with("member_of", () => `${who} is a member of ${what}`)
    .with("scheduled_for", () => `${who} is scheduled for ${what}`)
    .with("has_contact", () => `${who}'s ${topic} contact is ${what}`)
    .with("subscribes_to", () => `${who}'s ${topic} is ${what}`)
    .with("has_attribute", () => (topic === null ? `${who} is ${what}` : `${who}'s ${topic} is ${what}`))
    .with("decided", () => `${who} has decided on ${what}${labelled("for")}`)
    .with("uses", "prefers", (verb) => `${who} ${verb} ${what}${labelled("as")}`)
    .with(
      ...([
        "works_at",
        "reports_to",
        "studies_at",
        "works_on",
        "travels_to",
        "likes",
        "dislikes",
        "owns",
        "depends_on",
      ] as const),
      (verb) => `${who} ${verb.replace("_", " ")} ${what}`,
    )
    .exhaustive();
}

export function durationOf(milliseconds: number): string {
  const days = milliseconds / DAY;
  if (days >= 730) return `${Math.round(days / 365)} years`;
  if (days >= 60) return `${Math.round(days / 30.4)} months`;
  return days >= 1.5 ? `${Math.round(days)} days` : "1 day";
}
