import { PREDICATES, type SlotSpec } from "../../predicates/index.js";
import { type Slots, takesTopic, withoutLeadIn } from "../english/slots.js";
import { topicOf } from "../timeline/index.js";
import type { Reading, Verb } from "./reading.js";

/** What a reader reaches for when it does not think of the slot: a car under `owns`, a gym under `works_at`. */
const LOOSE: readonly Verb[] = ["owns", "member_of", "works_at", "has_attribute"];
const POSSESSOR = /(\p{Lu}[\p{L}\d&.-]*(?: \p{Lu}[\p{L}\d&.-]*)*)['’]s?\s/u;

export interface Placed extends Reading {
  readonly slot?: SlotSpec;
}

/** Gives a reading the predicate of the slot that its topic names. What fits no slot keeps its own, and a free topic. */
export function placed(given: Reading, slots: Slots): Placed {
  const reading = withOwnerAsSubject(given, slots);
  const { verb } = reading;
  if (verb === "kin") return reading;
  const written = topicOf(reading.topic ?? "");
  const topic = slots.named(written) || slots.freeTopics.includes(written) ? written : withoutLeadIn(written);
  const slot = slots.named(topic, verb);
  if (!slot || !belongsIn(slot, verb, topic)) return { ...reading, topic: (takesTopic(verb) && topic) || null };
  return { ...reading, slot, verb: slot.predicate, topic: takesTopic(slot.predicate) ? topic : null };
}

/** The contact at a bank is not the bank, and an `email` that is used is not an email address. */
function belongsIn({ name, predicate }: SlotSpec, verb: Exclude<Verb, "kin">, topic: string): boolean {
  if (verb === predicate || LOOSE.includes(verb)) return true;
  if (verb === "has_contact") return PREDICATES[predicate].to === "Person";
  return takesTopic(verb) && topic === name;
}

/** In "Initech's renewal is due in March" the renewal is a slot of Initech, and no entity that every account shares. */
function withOwnerAsSubject(reading: Reading, slots: Slots): Reading {
  const [, owner, noun = ""] = /^(?:(.+)['’]s? )?(.+)$/s.exec(reading.subject) ?? [];
  const topic = withoutLeadIn(topicOf(noun));
  const slot = slots.named(topic);
  if (slot?.predicate !== "has_attribute") return reading;
  const measure = topicOf(reading.topic ?? "value");
  const isItsValue =
    reading.verb === "scheduled_for"
      ? holdsDates(slot)
      : reading.verb === "has_attribute" && (["value", "amount"].includes(measure) || slots.named(measure) === slot);
  if (!isItsValue) return reading;
  const subject = owner ?? POSSESSOR.exec(reading.sentence)?.[1] ?? "-";
  return { ...reading, subject, subjectKind: undefined, verb: slot.predicate, topic };
}

export function holdsDates({ name, alsoCalled = [] }: SlotSpec): boolean {
  return [name, ...alsoCalled].some((word) => word.endsWith(" date"));
}
