import { isUtf8 } from "node:buffer";
import { Readable } from "node:stream";
import { throwIfAborted } from "../abort.js";
import { FactlineError } from "../errors.js";
import { LIMITS } from "../limits.js";

/** What `export` gave: all of it as one string, or in pieces of any size, as from a file's stream. */
export type ExportSource = string | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const NEWLINE = 10;

/** Unlike `readline`, this refuses a line as soon as it is too long, and never replaces bytes that are not UTF-8. */
export async function* linesOf(source: ExportSource, signal?: AbortSignal): AsyncGenerator<string> {
  let [pieces, length, position] = [[] as Buffer[], 0, 1];
  const refusal = (code: "too_large" | "invalid_input", reason: string): FactlineError =>
    new FactlineError(code, `Line ${position}: ${reason}. Nothing was restored.`);
  const take = (): string => {
    const bytes = Buffer.concat(pieces);
    if (!isUtf8(bytes)) throw refusal("invalid_input", "it is not JSON in UTF-8");
    [pieces, length, position] = [[], 0, position + 1];
    return bytes.toString();
  };
  try {
    for await (const chunk of Readable.from(source, { signal })) {
      for (let rest = Buffer.from(chunk); rest.length > 0; ) {
        const end = rest.indexOf(NEWLINE) + 1 || rest.length;
        pieces.push(rest.subarray(0, end));
        length += end;
        if (length > LIMITS.exportLine)
          throw refusal("too_large", `it is longer than the limit of ${LIMITS.exportLine} bytes`);
        if (rest[end - 1] === NEWLINE) yield take();
        rest = rest.subarray(end);
      }
    }
  } catch (error) {
    throwIfAborted(signal);
    throw error;
  }
  yield take();
}
