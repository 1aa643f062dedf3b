import { PREDICATES, type Predicate, SLOTS, type SlotSpec } from "../../predicates/index.js";
import { groupBy, unique } from "../collections.js";
import { pluralsOf, singularOf } from "./words.js";

/** Words that a topic can open with and still name the same slot. */
const LEAD_IN = /^((the|my|our|current|new|favou?rite|preferred|main|primary|usual|total|number of) )+(?=.)/;

export function takesTopic(predicate: Predicate): boolean {
  return PREDICATES[predicate].values === "one per topic";
}

export function withoutLeadIn(topic: string): string {
  return topic.replace(LEAD_IN, "");
}

/** The slots of one scope: the catalogue, and over it those that the scope declares. Topics are in `topicOf` form. */
export class Slots {
  /** The declared ones first. */
  readonly all: readonly SlotSpec[];
  /** The declared topics that have no predicate, and that the catalogue does not know. */
  readonly freeTopics: readonly string[];
  readonly #byWord: Map<string, SlotSpec[]>;

  /** `topics` names everything that is declared, and `declared` describes some of it. */
  constructor(
    topics: readonly string[] = [],
    readonly declared: readonly SlotSpec[] = [],
  ) {
    const described = new Set(declared.flatMap(wordsOf));
    const named = new Set([...topics, ...described]);
    const catalogue = SLOTS.filter(({ name }) => !described.has(name)).map((slot) =>
      inOwnWords(slot, named, described),
    );
    this.all = [...declared, ...catalogue];
    const words = this.all.flatMap((slot) => wordsOf(slot).map((word) => ({ slot, word: singularOf(word) })));
    this.#byWord = new Map(
      [...groupBy(words, ({ word }) => word)].map(([word, same]) => [word, same.map(({ slot }) => slot)]),
    );
    this.freeTopics = topics.filter((topic) => !this.named(topic));
  }

  /** The slot that a topic names, in the singular or the plural. Of two, it is the one with this predicate. */
  named(topic: string, predicate?: Predicate): SlotSpec | undefined {
    const slots = this.#byWord.get(singularOf(topic)) ?? [];
    return (
      slots.find((slot) => slot.predicate === predicate) ?? slots.find(({ name }) => name === topic) ?? slots.at(0)
    );
  }

  /** The slot that a stored claim or fact is in. */
  of({ predicate, topic }: { predicate: Predicate; topic: string | null }): SlotSpec | undefined {
    if (PREDICATES[predicate].values === "one") return this.all.find((slot) => slot.predicate === predicate);
    const name = topic ?? PREDICATES[predicate].defaultTopic;
    const slot = name === undefined ? undefined : this.named(name, predicate);
    return slot?.predicate === predicate ? slot : undefined;
  }

  /** Every topic that means the same as this one, the best name for them first. */
  wordingsOf(topic: string): string[] {
    const slot = this.named(topic);
    const own = slot && takesTopic(slot.predicate) ? slot : undefined;
    const words = own ? wordsOf(own) : this.freeTopics.filter((free) => singularOf(free) === singularOf(topic));
    const singulars = [...words, topic].map(singularOf);
    return unique([...words, ...singulars.flatMap(pluralsOf), ...singulars]).filter(
      (word) => this.named(word) === slot,
    );
  }
}

function wordsOf({ name, alsoCalled = [] }: SlotSpec): string[] {
  return [name, ...alsoCalled];
}

/** A scope that declares `db` has the catalogue's `database` by that name. If it declares both, they are two slots. */
function inOwnWords(slot: SlotSpec, named: ReadonlySet<string>, described: ReadonlySet<string>): SlotSpec {
  const own = takesTopic(slot.predicate) && wordsOf(slot).find((word) => named.has(word) && !described.has(word));
  const name = own || slot.name;
  return { ...slot, name, alsoCalled: wordsOf(slot).filter((word) => word !== name && !named.has(word)) };
}
