import { keyOf } from "../timeline/index.js";
import { isStopWord } from "./words.js";

const SPACED_LETTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]`;
const IS_SPACED = new RegExp(`^${SPACED_LETTER}$`, "u");

/** Finds `words` in `text` as whole words, whatever their case, and returns them as the text spells them. */
export function spellingIn(text: string, words: string): string | undefined {
  const characters = [...words.normalize("NFC").trim()];
  if (characters.length === 0) return undefined;
  const literal = characters
    .join("")
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/['‘’]/g, "['‘’]")
    .replace(/\s+/g, String.raw`\s+`);
  // Chinese or Thai put no space around a name, so only scripts that do are held to word boundaries.
  const before = IS_SPACED.test(characters[0] ?? "") ? String.raw`(?<!${SPACED_LETTER}|\d[.,](?=\d))` : "";
  const after = IS_SPACED.test(characters.at(-1) ?? "") ? String.raw`(?!${SPACED_LETTER}|(?<=\d)[.,]\d)` : "";
  const found: string[] = text.normalize("NFC").match(new RegExp(before + literal + after, "giu")) ?? [];
  return found.includes(words) ? words : found[0];
}

/** Drops a leading article or possessive. "The Hague" keeps its capital and so its article, unless it opens the sentence. */
export function bare(words: string, sentence: string): string {
  const [, article, rest = ""] = /^(the|an?|my|our|his|her|their|its)\s+(.+)$/is.exec(words.trim()) ?? [];
  if (!article) return words.trim();
  const isPartOfName = /^\p{Lu}/u.test(article) && /^\p{Lu}/u.test(rest) && !keyOf(sentence).startsWith(keyOf(words));
  return isPartOfName ? words.trim() : rest;
}

/** "C" is not named by "C#", nor "York" by "New York". */
export function namesAlone(sentence: string, name: string): boolean {
  const spelling = spellingIn(sentence, name);
  if (spelling === undefined) return false;
  const parts = sentence.normalize("NFC").split(spelling);
  const isCapitalised = (word = ""): boolean => /^\p{Lu}/u.test(word) && !isStopWord(word.toLowerCase());
  return parts.slice(1).some((after, index) => {
    const neighbours = [/\S (\p{L}+) $/u.exec(parts[index] ?? "")?.[1], /^ (\p{L}+)/u.exec(after)?.[1]];
    return !/^([+#]|\.\p{L})/u.test(after) && !(isCapitalised(spelling) && neighbours.some(isCapitalised));
  });
}
