import { type Predicate, SLOTS } from "../../../predicates/index.js";
import { takesTopic } from "../../english/slots.js";
import type { Verb } from "../reading.js";

/** What the encoder can take a value for. */
export interface Kind {
  readonly verb: Verb;
  /** If it is one of the catalogue's slots, its name. */
  readonly slot?: string;
  /** A topic that a verb gives with no noun to copy: "married" gives `spouse`. */
  readonly unsaid?: string;
}

/** A label is a slot's name, a verb, or `verb#topic`. */
export function kindOf(label: string): Kind {
  const slot = SLOTS.find(({ name }) => name === label);
  if (slot) return { verb: slot.predicate, slot: slot.name };
  const [verb, unsaid] = label.split("#");
  return { verb: verb as Predicate | "kin", unsaid };
}

/** Kinds of a predicate that takes no topic give the same claim: `home` and `located_in`. */
export function storedAs({ verb, slot, unsaid }: Kind): string {
  return verb === "kin" || takesTopic(verb) ? `${verb} ${slot ?? unsaid ?? ""}` : verb;
}

/** Whether its topic is words of the text. A slot has its own. */
export function copiesTopic({ verb, slot, unsaid }: Kind): boolean {
  return (verb === "kin" || takesTopic(verb)) && slot === undefined && unsaid === undefined;
}
