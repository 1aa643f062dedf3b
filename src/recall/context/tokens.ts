const PIECE = /[A-Za-z]{1,6}|\S|\n/gu;

/** An estimate that errs high for the usual tokenizers, which spend a token on each digit and more on other scripts. */
export function tokensOf(text: string): number {
  const pieces = text.match(PIECE) ?? [];
  const tokens = pieces.reduce((sum, piece) => sum + (/^[\0-~]/.test(piece) ? 1 : Buffer.byteLength(piece) / 1.5), 0);
  return Math.ceil(Math.max(tokens, text.length / 4));
}

/** No fact's line costs less. */
export const TOKENS_PER_FACT = 20;

export class Budget {
  constructor(private left: number) {}

  allows(lines: readonly string[], reserve = 0): boolean {
    return costOf(lines) + reserve <= this.left;
  }

  spend(lines: readonly string[], reserve = 0): boolean {
    if (!this.allows(lines, reserve)) return false;
    this.left -= costOf(lines);
    return true;
  }
}

function costOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + tokensOf(`${line}\n`), 0);
}
