import type { Token } from "../../models/embedded/tokenizer.js";
import type { Span, Words } from "./decode.js";

/** RoBERTa's `<s>` and `</s>`. */
const [OPEN, CLOSE] = [0, 2];
/** As in training/encoder/tokens.py. */
const [MOST_BEFORE, MOST_TEXT] = [40, 160];
/** Sentences are read together up to about the length of the longer messages in training. */
const TOGETHER = 80;

export type Tokenize = (text: string) => Token[];

/** `<s> before </s> text </s>`, or `<s> text </s>`. */
export interface Input extends Words {
  readonly ids: readonly number[];
  /** Each sentence of the text, by its index among those that were given. */
  readonly sentences: readonly { readonly index: number; readonly span: Span }[];
}

interface Piece {
  readonly index: number;
  readonly tokens: readonly Token[];
}

const WORD_START = /[\p{L}\p{M}\p{N}]*$/u;
const WORD_END = /^[\p{L}\p{M}\p{N}]*/u;

/** Every token of the sentences is in the text of one input, which also shows the end of what came before it. */
export function inputsOf(before: string, sentences: readonly string[], tokenize: Tokenize): Input[] {
  let source = "";
  // With a space in front, the first word gets the tokens that it would get anywhere else.
  const append = (text: string): Token[] => {
    const shift = source.length;
    source += ` ${text}`;
    return tokenize(` ${text}`).map(({ id, start, end }) => ({ id, start: start + shift, end: end + shift }));
  };
  const seen = before ? append(before) : [];
  const pieces = sentences.flatMap((sentence, index) => cut(append(sentence)).map((tokens) => ({ index, tokens })));
  return gather(pieces).map((group) => {
    const input = inputOf(source, seen.slice(-MOST_BEFORE), group);
    seen.push(...group.flatMap(({ tokens }) => tokens));
    return input;
  });
}

function cut(tokens: readonly Token[]): Token[][] {
  const count = Math.ceil(tokens.length / MOST_TEXT);
  const size = Math.ceil(tokens.length / count);
  return Array.from({ length: count }, (_, part) => tokens.slice(part * size, (part + 1) * size));
}

function gather(pieces: readonly Piece[]): Piece[][] {
  const groups: Piece[][] = [];
  for (const piece of pieces) {
    const group = groups.at(-1);
    if (group && [...group, piece].flatMap(({ tokens }) => tokens).length <= TOGETHER) group.push(piece);
    else groups.push([piece]);
  }
  return groups;
}

function inputOf(source: string, before: readonly Token[], pieces: readonly Piece[]): Input {
  const mark = (id: number): Token => ({ id, start: 0, end: 0 });
  const tokens = [mark(OPEN), ...before, ...(before.length > 0 ? [mark(CLOSE)] : [])];
  const first = tokens.length;
  const sentences = pieces.map(({ index, tokens: own }) => {
    const start = tokens.length;
    return { index, span: [start, tokens.push(...own) - 1] as const };
  });
  return {
    ids: [...tokens.map(({ id }) => id), CLOSE],
    text: [first, tokens.length - 1],
    sentences,
    wordsOf([from, to]) {
      const [start = 0, end = 0] = [tokens[from]?.start, tokens[to]?.end];
      if (start === 0 || end <= start) return "";
      const words = source.slice(start, end);
      const head = WORD_END.exec(words)?.[0] && WORD_START.exec(source.slice(Math.max(0, start - 40), start))?.[0];
      const tail = WORD_START.exec(words)?.[0] && WORD_END.exec(source.slice(end))?.[0];
      return `${head ?? ""}${words}${tail ?? ""}`.trim();
    },
  };
}
