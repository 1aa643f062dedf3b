const PIECE = /[A-Za-z]{1,6}|\S|\n/gu;

/** An estimate that errs high for the usual tokenizers, which spend a token on each digit and more on other scripts. */
export function tokensOf(text: string): number {
  const pieces = text.match(PIECE) ?? [];
  const tokens = pieces.reduce((sum, piece) => sum + (/^[\0-~]/.test(piece) ? 1 : Buffer.byteLength(piece) / 1.5), 0);
  return Math.ceil(Math.max(tokens, text.length / 4));
}
