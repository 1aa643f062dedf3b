import { FactlineError } from "../index.js";
import { type Message, problem } from "./entry.js";
import type { InputFile } from "./input-file.js";

export interface Line {
  kind: "line";
  line: number;
  text: string;
}

export const tooLong = (limit: number): string => `It is longer than the limit of ${limit} characters.`;

/** A file's text, piece by piece, with `\n` for every kind of line break. */
export async function* chunksOf(file: Pick<InputFile, "bytes">): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let endedInReturn = false;
  try {
    for await (const bytes of file.bytes()) {
      const text = decoder.decode(bytes, { stream: true });
      yield text.slice(endedInReturn && text.startsWith("\n") ? 1 : 0).replace(/\r\n?/g, "\n");
      endedInReturn = text.endsWith("\r");
    }
    decoder.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw new FactlineError("invalid_input", "It is not UTF-8 text. Save it as UTF-8, and import it again.");
  }
}

export async function textOf(file: InputFile, limit: number): Promise<string> {
  let text = "";
  for await (const chunk of chunksOf(file)) {
    text += chunk;
    if (text.length > limit) throw new FactlineError("too_large", tooLong(limit));
  }
  return text;
}

/** Unlike `readline`, it never holds more of a line than the limit. */
export async function* linesOf(file: InputFile, limit: number): AsyncGenerator<Line | Message> {
  let [line, text, length] = [1, "", 0];
  for await (const chunk of chunksOf(file)) {
    for (const [index, piece] of chunk.split("\n").entries()) {
      if (index > 0) {
        if (length <= limit) yield { kind: "line", line, text };
        [line, text, length] = [line + 1, "", 0];
      }
      if (length > limit) continue;
      text += piece;
      length += piece.length;
      if (length > limit) yield problem(tooLong(limit), line);
    }
  }
  if (length > 0 && length <= limit) yield { kind: "line", line, text };
}
