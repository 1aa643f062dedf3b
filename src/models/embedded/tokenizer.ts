import { Tokenizer as LibraryTokenizer } from "@huggingface/tokenizers";

/** What is used of the library, whose own types do not resolve under NodeNext. */
interface Library {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[]; tokens: string[] };
  token_to_id(token: string): number | undefined;
}

/** `start` and `end` are offsets into the text, without the token's leading space. */
export interface Token {
  readonly id: number;
  readonly start: number;
  readonly end: number;
}

export class Tokenizer {
  readonly #library: Library;

  /** `definition` is a `tokenizer.json`. Its special tokens are not looked for: "<s>" in a note stays text. */
  constructor(definition: object) {
    this.#library = new LibraryTokenizer({ ...definition, added_tokens: [] }, {});
  }

  /** The id of one entry of the vocabulary, such as "[CLS]" or "</s>". */
  idOf(entry: string): number {
    const id = this.#library.token_to_id(entry);
    if (id === undefined) throw new Error(`The vocabulary has no "${entry}".`);
    return id;
  }

  ids(text: string): number[] {
    return this.#library.encode(text, { add_special_tokens: false }).ids;
  }

  /**
   * For a byte-level vocabulary, such as RoBERTa's, in which each character of an entry stands for one byte of the
   * text. Tokens that share a character each cover all of it.
   */
  tokens(text: string): Token[] {
    const bytes = [...text.matchAll(/./gsu)].flatMap(({ 0: character, index }) =>
      Array.from({ length: Buffer.byteLength(character) }, () => ({ start: index, end: index + character.length })),
    );
    const { ids, tokens } = this.#library.encode(text, { add_special_tokens: false });
    let next = 0;
    return ids.map((id, index) => {
      const first = next;
      next += tokens[index]?.length ?? 0;
      const [start, end] = [bytes[first]?.start ?? 0, bytes[next - 1]?.end ?? 0];
      return { id, start: end - text.slice(start, end).trimStart().length, end };
    });
  }
}
