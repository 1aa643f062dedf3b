import { PREDICATES } from "../../predicates/index.js";
import type { Claim, Term } from "./claim.js";
import type { Instant } from "./instant.js";

/** Who "I" is when a note has no speaker and its scope no `about`. No written name has this key, as keys are trimmed. */
export const SELF: Term = { key: " self", name: "(self)" };

export function keyOf(name: string): string {
  // Upper case first, so that "ß" and "ss" fold alike.
  return name.normalize("NFKC").toUpperCase().toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();
}

export function termOf(name: string): Term {
  return { key: keyOf(name), name: name.normalize("NFC").replace(/\s+/g, " ").trim() };
}

/** Whether the caller gave it a key, to keep it apart from its namesakes. */
export function hasOwnKey({ key, name }: Term): boolean {
  return key !== SELF.key && key !== keyOf(name);
}

/** A name as it is shown, with the key that tells it from its namesakes if it has one. */
export function withKey(name: string, key: string | undefined): string {
  return key === undefined ? name : `${name} (key ${key})`;
}

export function shownName(term: Term): string {
  return withKey(term.name, hasOwnKey(term) ? term.key : undefined);
}

export function topicOf(text: string): string {
  return keyOf(text.replace(/[_-]/g, " "));
}

/** An entry of the log: holds in record time from `recordedAt` until `retractedAt`. */
export interface Logged {
  readonly recordedAt: Instant;
  readonly retractedAt: Instant | null;
}

export function isKnown(entry: Logged, knownAt: Instant = Number.POSITIVE_INFINITY): boolean {
  return entry.recordedAt <= knownAt && (entry.retractedAt === null || entry.retractedAt > knownAt);
}

/** Says that `from` is another name for `to`. */
export interface Alias extends Logged {
  readonly id: string;
  readonly kind: "entity" | "topic";
  readonly from: Term;
  readonly to: Term;
  /** The note that said so, if one did. */
  readonly noteId: string | null;
  /** It follows from the claims, and is retracted when it no longer does. */
  readonly automatic?: true;
  /** It was automatic, and a caller parted the two for good. */
  readonly overruled?: true;
}

/** What each name and topic stands for. Claims keep their names as written, so that an alias can be undone. */
export class Naming {
  readonly #targets = { entity: new Map<string, Term>(), topic: new Map<string, Term>() };
  /** For each target, the keys that stand for it. */
  readonly #sources = { entity: new Map<string, string[]>(), topic: new Map<string, string[]>() };

  constructor(aliases: readonly Alias[], knownAt?: Instant) {
    for (const alias of aliases) if (isKnown(alias, knownAt)) this.#join(alias);
  }

  /** As if exactly these were in force. */
  static of(joins: readonly Pick<Alias, "kind" | "from" | "to">[]): Naming {
    const naming = new Naming([]);
    for (const join of joins) naming.#join(join);
    return naming;
  }

  #join({ kind, from, to }: Pick<Alias, "kind" | "from" | "to">): void {
    const [targets, sources] = [this.#targets[kind], this.#sources[kind]];
    const [source, target] = [targets.get(from.key) ?? from, targets.get(to.key) ?? to];
    if (source.key === target.key) return;
    const moved = [...(sources.get(source.key) ?? []), source.key];
    for (const key of moved) targets.set(key, target);
    sources.set(target.key, [...(sources.get(target.key) ?? []), ...moved]);
    sources.delete(source.key);
  }

  entity(term: Term): Term {
    return this.#targets.entity.get(term.key) ?? term;
  }

  topic(topic: string): string {
    return this.#targets.topic.get(topic)?.key ?? topic;
  }

  /** Every key that stands for the same thing as `key`, itself included. */
  spellings(key: string, kind: Alias["kind"] = "entity"): string[] {
    const root = this.#targets[kind].get(key)?.key ?? key;
    return [root, ...(this.#sources[kind].get(root) ?? [])];
  }

  /** The claims with their names resolved, less those that an alias has turned into a tie of a person to themself. */
  apply<Entry extends Claim>(claims: readonly Entry[]): Entry[] {
    return claims
      .map((claim) => ({
        ...claim,
        subject: this.entity(claim.subject),
        object: claim.object && claim.objectKind === "entity" ? this.entity(claim.object) : claim.object,
        topic: claim.topic && this.topic(claim.topic),
      }))
      .filter((claim) => !isSelfTie(claim));
  }
}

export function isSelfTie({ subject, predicate, object }: Pick<Claim, "subject" | "predicate" | "object">): boolean {
  return (
    PREDICATES[predicate].from === "Person" && PREDICATES[predicate].to === "Person" && subject.key === object?.key
  );
}

export function entitiesOf({ subject, object, objectKind }: Pick<Claim, "subject" | "object" | "objectKind">): Term[] {
  return object && objectKind === "entity" ? [subject, object] : [subject];
}

/** The one of `entities` that has this name, if exactly one has. */
export function listedAs(term: Term, entities: readonly Term[]): Term {
  const [only, another] = entities.filter(({ name }) => keyOf(name) === term.key);
  return only && !another ? only : term;
}
