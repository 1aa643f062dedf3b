import { keyOf } from "../timeline/index.js";

/** A letter or digit of a script that puts spaces between words. In the others, a name may begin and end anywhere. */
const IN_WORD = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}]`;

/** Finds names in text as whole words, with case and spacing ignored as they are in keys. */
export class NameFinder {
  readonly #pattern: RegExp;

  constructor(names: readonly string[]) {
    const escaped = names
      .map((name) => keyOf(name).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
      .sort((a, b) => b.length - a.length);
    this.#pattern = new RegExp(`(?<!${IN_WORD})(?:${escaped.join("|") || "(?!)"})(?!${IN_WORD})`, "gu");
  }

  isIn(text: string | null): boolean {
    return text !== null && keyOf(text).search(this.#pattern) >= 0;
  }

  removeFrom(text: string): string {
    return keyOf(text).replace(this.#pattern, "\0");
  }
}
