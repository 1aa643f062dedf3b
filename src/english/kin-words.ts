import { type Gender, KIN, type Kin, type KinSpec } from "../../predicates/index.js";
import { dayOf, hasOwnKey, type Instant, keyOf, type Term, topicOf } from "../timeline/index.js";

export interface KinWord {
  readonly kin: Kin;
  readonly gender: Gender | null;
}

const WORDS = new Map<string, KinWord>(
  (Object.entries(KIN) as [Kin, KinSpec][]).flatMap(([kin, { neutral, female, male }]) => [
    ...neutral.map((word) => [topicOf(word), { kin, gender: null }] as const),
    ...female.map((word) => [topicOf(word), { kin, gender: "female" }] as const),
    ...male.map((word) => [topicOf(word), { kin, gender: "male" }] as const),
  ]),
);

/** Every kin word, spelled as a topic. */
export const KIN_TOPICS: readonly string[] = [...WORDS.keys()];

const QUALIFIERS =
  /^((older|elder|eldest|oldest|younger|youngest|little|big|baby|twin|only|other|new|dear|half|maternal|paternal) )+/;

/** Reads "Sisters", "little brother" or "mothers-in-law". */
export function kinWordOf(text: string): KinWord | undefined {
  const word = topicOf(text)
    .replace(QUALIFIERS, "")
    .replace(/^(step|grand|god) /, "$1");
  return WORDS.get(word) ?? WORDS.get(word.replace(/s( in law)?$/, "$1"));
}

/** The word that factline writes for a relative. */
export function wordFor({ kin, gender }: KinWord): string {
  const spec: KinSpec = KIN[kin];
  return (gender && spec[gender][0]) ?? spec.neutral[0];
}

/** Stands for "Edda's sister" until she has a name. Partners change, so "my wife" is kept apart for each day. */
export function unnamedRelative(of: Term, word: KinWord, saidAt?: Instant): Term {
  const [name, key] = [
    `${of.name}'s ${wordFor(word)}`,
    `${hasOwnKey(of) ? of.key : keyOf(of.name)}'s ${wordFor(word)}`,
  ];
  return { name, key: word.kin === "partner" && saidAt !== undefined ? `${key} on ${dayOf(saidAt)}` : key };
}

export function isUnnamedRelative({ name }: Term): boolean {
  return name.includes("'s ") && WORDS.has(topicOf(name.slice(name.lastIndexOf("'s ") + "'s ".length)));
}
