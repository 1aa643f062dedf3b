/** The pronouns, in lower case. Every pattern that looks for one is made from these. */
export const PRONOUNS = {
  first: ["i", "im", "ive", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"],
  second: ["you", "your", "yours"],
  personal: ["he", "him", "his", "himself", "she", "her", "hers", "herself"],
  plural: ["they", "them", "their", "theirs"],
  impersonal: ["it", "its", "there"],
} as const;

export type PronounKind = keyof typeof PRONOUNS;

const KINDS = new Map(
  (Object.keys(PRONOUNS) as PronounKind[]).flatMap((kind) => PRONOUNS[kind].map((word) => [word as string, kind])),
);

/** "US" and "IT" are names. */
export function pronounKindOf(word: string): PronounKind | undefined {
  return word === "US" || word === "IT" ? undefined : KINDS.get(word.toLowerCase());
}

export function hasPronoun(text: string, ...kinds: PronounKind[]): boolean {
  return (text.match(/\p{L}+/gu) ?? []).some((word) => kinds.some((kind) => kind === pronounKindOf(word)));
}

export function opensWithPronoun(text: string, ...kinds: PronounKind[]): boolean {
  return hasPronoun(/\p{L}+/u.exec(text)?.[0] ?? "", ...kinds);
}

/** It has "we" or "our", and no "I" or "my". */
export function speaksOnlyAsWe(text: string): boolean {
  const own = (text.match(/\p{L}+/gu) ?? []).filter((word) => pronounKindOf(word) === "first");
  return own.length > 0 && own.every((word) => /^(we|us|our)/i.test(word));
}
