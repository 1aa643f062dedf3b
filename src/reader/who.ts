import type { EntityKind } from "../../predicates/index.js";
import { uniqueBy } from "../collections.js";
import { bare, spellingIn } from "../english/grounding.js";
import { type KinWord, kinWordOf, unnamedRelative } from "../english/kin-words.js";
import { hasPronoun, pronounKindOf, speaksOnlyAsWe } from "../english/pronouns.js";
import { isAssistant, selfOf } from "../english/self.js";
import type { ReadAs } from "../graph/index.js";
import { keyOf, listedAs, type Term, termOf } from "../timeline/index.js";
import { type Occasion, Unfit } from "./reading.js";

const SPEAKER = /^(the )?(user|speaker)$/;
const UNSTATED = /^(-|(the )?(customer|client|account|company))$/;
const VAGUE = /^(this|that|(some|any|every)(one|body|thing))$/;
const POSSESSED = /^(?:(.+)['’]s?|(\p{L}+)) (.+)$/u;

/** An end of a claim. */
export interface Named {
  readonly term: Term;
  /** There if the name was copied from the text, and not given by the caller. */
  readonly readAs?: ReadAs;
}

export interface UnnamedTie {
  readonly of: Named;
  readonly word: KinWord;
  readonly relative: Named;
}

/** Where in a claim a name stands. Only a `subject` or a `person` can be the speaker or a relative. */
export type Place = "person" | "subject" | "object";

/**
 * Turns the words that a reader copied into entities. It knows only the note and the turns before it: what a name
 * stands for in the rest of the memory is derived later, so that it does not depend on which note came first.
 */
export class NameResolver {
  /** The people whom the note has named so far. */
  readonly #people: Named[] = [];
  /** The ties to the relatives that it has met by no name. */
  readonly ties: UnnamedTie[] = [];

  constructor(private readonly occasion: Occasion) {}

  resolve(words: string, sentence: string, place: Place, kind?: EntityKind | "Thing"): Named {
    const [key, pronoun] = [keyOf(words), pronounKindOf(words)];
    if (place !== "object" && (pronoun === "first" || SPEAKER.test(key))) return this.#speaker(sentence, place);
    if (place !== "object" && UNSTATED.test(key))
      return kind && kind !== "Person" ? this.#given(this.#about) : this.#unstated(sentence, this.#about);
    if ((pronoun && pronoun !== "first") || VAGUE.test(key)) return this.#pronoun(words, sentence);

    const [, owner, possessive = "", noun = ""] = POSSESSED.exec(words) ?? [];
    // The kin word may be the reader's own, for "hubby" or "the old man".
    const word = (owner || pronounKindOf(possessive)) && kinWordOf(noun);
    if (word) return this.#relative(this.resolve(owner ?? possessive, sentence, "person"), word);

    const term = this.literal(words, sentence);
    const loneWord = place !== "object" && kinWordOf(term.name);
    if (loneWord) return this.#relative(this.#given(selfOf(this.occasion.passage)), loneWord);
    const named = this.#read(term, place === "person" ? "Person" : (kind ?? "Thing"), place);
    if (place === "person") this.#people.push(named);
    return named;
  }

  /** A name or value that must be in the note or just before it. */
  literal(words: string, sentence: string): Term {
    const { speaker, about, entities } = this.occasion.passage;
    const spelled =
      spellingIn(sentence, words) ?? spellingIn(this.#source, words) ?? spellingIn(this.#source, bare(words, sentence));
    const given = [speaker, about, ...entities.map(({ name }) => name)];
    const name = spelled ?? given.find((other) => other !== null && keyOf(other) === keyOf(words));
    if (!name || !/[\p{L}\p{N}\p{S}]/u.test(name)) throw new Unfit(`"${words}" is not in the note`);
    return termOf(bare(name, sentence));
  }

  get #source(): string {
    const { text, before, sentences } = this.occasion.passage;
    return [text, ...before, ...sentences.flatMap(({ heading }) => heading ?? [])].join("\n");
  }

  get #about(): Term {
    const { speaker, about } = this.occasion.passage;
    return selfOf({ speaker: about === null ? speaker : null, about });
  }

  /** A name from the text is the one of the note's entities or people that it fits, if it fits exactly one. */
  #read(term: Term, readAs: ReadAs, place: Place): Named {
    const { entities, speaker, about } = this.occasion.passage;
    const fitting = (all: readonly Named[]): Named | undefined => {
      const exact = all.filter((other) => keyOf(other.term.name) === term.key);
      const begun = place === "object" ? [] : all.filter((other) => keyOf(other.term.name).startsWith(`${term.key} `));
      const [only, another] = uniqueBy(exact.length > 0 ? exact : begun, (other) => other.term.key);
      return another ? undefined : only;
    };
    const isGiven = [speaker, about].some((name) => name !== null && keyOf(name) === term.key);
    const listed = fitting(entities.map((entity) => ({ term: entity })));
    if (listed || isGiven) return listed ?? { term };
    // What the notes are about is meant by its first words too. A person may be a namesake, which the log settles.
    const subjects = about !== null && place === "subject" && readAs !== "Person" ? [{ term: termOf(about) }] : [];
    return fitting(this.#people) ?? fitting(subjects) ?? { term, readAs };
  }

  #given(term: Term): Named {
    return { term: listedAs(term, this.occasion.passage.entities) };
  }

  #speaker(sentence: string, place: Place): Named {
    const { passage } = this.occasion;
    if (!hasPronoun(sentence, "first")) return this.#unstated(sentence, selfOf(passage));
    if (isAssistant(passage.speaker)) throw new Unfit("it is the assistant speaking of itself");
    return this.#given(place === "subject" && speaksOnlyAsWe(sentence) ? this.#about : selfOf(passage));
  }

  #unstated(sentence: string, otherwise: Term): Named {
    const [pronoun] = /^(she|he)\b/i.exec(sentence) ?? [];
    if (pronoun) return this.#pronoun(pronoun, sentence);
    return this.#given(otherwise);
  }

  #pronoun(pronoun: string, sentence: string): Named {
    const { about, speaker, listener } = this.occasion.passage;
    const kind = pronounKindOf(pronoun);
    if (kind === "second" && isAssistant(speaker)) return this.#given(selfOf({ speaker: listener, about }));
    if (kind === "plural" && about !== null) return this.#given(termOf(about));
    const [only, another] = uniqueBy(this.#people, ({ term }) => term.key);
    if (kind === "personal" && only && !another && spellingIn(sentence, pronoun)) return only;
    const reason = "neither the note nor the turns before it say who or what that is";
    throw new Unfit(`"${keyOf(pronoun)}" is unresolved: ${reason}`);
  }

  #relative(of: Named, word: KinWord): Named {
    const relative: Named = { term: unnamedRelative(of.term, word, this.occasion.eventTime), readAs: "Person" };
    this.ties.push({ of, word, relative });
    return relative;
  }
}
