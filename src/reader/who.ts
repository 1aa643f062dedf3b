import { uniqueBy } from "../collections.js";
import { bare, spellingIn } from "../english/grounding.js";
import { type KinWord, kinWordOf, wordFor } from "../english/kin-words.js";
import { isAssistant, selfOf } from "../english/self.js";
import { type Instant, keyOf, type Term, termOf } from "../timeline/index.js";
import type { Acquaintance } from "./acquaintance.js";
import { type Passage, Unfit } from "./reading.js";

const FIRST_PERSON = /^(i|me|my|myself|we|us|our|ourselves|(the )?(user|speaker))$/;
const UNSTATED = /^(-|(the )?(customer|client|account|company))$/;
const THIRD_PERSON =
  /^(he|him|his|she|her|they|them|their|it|its|this|that|there|(some|any|every)(one|body|thing)|you|your)$/;
const POSSESSED = /^(?:(my|our|his|her|their|your)|(.+?)['’]s?) (.+)$/i;

/** The one known person whom a first name fits, if there is exactly one; otherwise the name as it is. */
export function personByFirstName(name: Term, known: readonly Term[]): Term {
  const fitting = known.filter(({ key }) => key === name.key || key.startsWith(`${name.key} `));
  const [only, ...others] = uniqueBy(
    fitting.filter(({ key }) => !key.includes("'s ")),
    ({ key }) => key,
  );
  return only && others.length === 0 ? only : name;
}

export interface UnnamedRelative {
  readonly of: Term;
  readonly word: KinWord;
  readonly relative: Term;
}

/** Turns the words that a reader copied into the entities that they stand for. */
export class Cast {
  /** The people whom the note has named so far. */
  readonly #named: Term[] = [];
  /** Relatives met by no name, whose ties have yet to be stated. */
  readonly introduced: UnnamedRelative[] = [];

  constructor(
    private readonly passage: Passage,
    private readonly eventTime: Instant,
    private readonly known: Acquaintance,
  ) {}

  async resolve(words: string, sentence: string, kind: "person" | "any" | "other"): Promise<Term> {
    const key = keyOf(words);
    if (kind !== "other") {
      if (FIRST_PERSON.test(key)) return this.#speaker(sentence);
      if (UNSTATED.test(key)) return this.#unstated(sentence);
    }
    if (THIRD_PERSON.test(key) && words !== "IT") return this.#pronoun(key, sentence);

    const [, pronoun, owner, noun = ""] = POSSESSED.exec(words) ?? [];
    const word = kinWordOf(noun);
    if (word && spellingIn(this.#source, noun))
      return this.#relative(await this.resolve(pronoun ?? owner ?? "", sentence, "person"), word);

    const name = this.literal(words, sentence);
    const loneWord = kinWordOf(name.name);
    if (loneWord && kind !== "other") return this.#relative(selfOf(this.passage), loneWord);
    if (kind === "other") return name;
    const person = name.key.includes(" ")
      ? name
      : personByFirstName(name, [...this.#named, ...(await this.known.peopleCalled(name))]);
    if (kind === "person") this.#named.push(person);
    return person;
  }

  /** A name or value that must be in the note or just before it. */
  literal(words: string, sentence: string): Term {
    const { speaker, about } = this.passage;
    const spelled =
      spellingIn(sentence, words) ?? spellingIn(this.#source, words) ?? spellingIn(this.#source, bare(words, sentence));
    const name = spelled ?? [speaker, about].find((given) => given !== null && keyOf(given) === keyOf(words));
    if (!name || !/[\p{L}\p{N}\p{S}]/u.test(name)) throw new Unfit(`"${words}" is not in the note`);
    return termOf(bare(name, sentence));
  }

  get #source(): string {
    return [this.passage.text, ...this.passage.before].join("\n");
  }

  #speaker(sentence: string): Term {
    if (!/\b(i|im|ive|me|my|mine|myself|we|us|our|ours)\b/i.test(sentence))
      return this.#unstated(sentence, selfOf(this.passage));
    if (isAssistant(this.passage.speaker)) throw new Unfit("it is the assistant speaking of itself");
    return selfOf(this.passage);
  }

  #unstated(sentence: string, otherwise?: Term): Term {
    const [pronoun] = /^(she|he)\b/i.exec(sentence) ?? [];
    if (pronoun) return this.#pronoun(keyOf(pronoun), sentence);
    return (
      otherwise ??
      selfOf({ speaker: this.passage.about === null ? this.passage.speaker : null, about: this.passage.about })
    );
  }

  #pronoun(pronoun: string, sentence: string): Term {
    const { about, speaker, listener } = this.passage;
    if (pronoun.startsWith("you") && isAssistant(speaker)) return selfOf({ speaker: listener, about });
    if (/^the[ymi]/.test(pronoun) && about !== null) return termOf(about);
    const [only, ...others] = uniqueBy(this.#named, ({ key }) => key);
    if (/^(s?he|him|his|her)$/.test(pronoun) && only && others.length === 0 && spellingIn(sentence, pronoun))
      return only;
    throw new Unfit(`"${pronoun}" is unresolved: neither the note nor the turns before it say who or what that is`);
  }

  async #relative(of: Term, word: KinWord): Promise<Term> {
    const met = this.introduced
      .filter((tie) => tie.of.key === of.key && wordFor(tie.word) === wordFor(word))
      .map(({ relative }) => relative);
    const [only, ...others] = met.length > 0 ? met : await this.known.relativesOf(of, word, this.eventTime);
    if (others.length > 0) throw new Unfit(`"${wordFor(word)}" is unresolved: ${of.name} has ${others.length + 1}`);
    if (only) return only;
    const relative = termOf(`${of.name}'s ${wordFor(word)}`);
    this.introduced.push({ of, word, relative });
    return relative;
  }
}
