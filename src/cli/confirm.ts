import { createInterface } from "node:readline/promises";
import { FactlineError } from "../index.js";

/** Returns only if the user agrees at the terminal. */
export async function confirm(question: string): Promise<void> {
  if (!process.stdin.isTTY) {
    throw new FactlineError("invalid_input", `${question} There is no terminal to ask at, so add --yes.`);
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new FactlineError("aborted", "Nothing was changed.");
}
