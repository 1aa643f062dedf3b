import { messageOf } from "../errors.js";
import { type Finding, type Message, problem } from "./entry.js";
import type { InputFile } from "./input-file.js";
import { IMPORT_LIMITS } from "./limits.js";
import type { ReadOptions } from "./options.js";
import { chunksOf, linesOf, tooLong } from "./text.js";

/** A JSON object, or a table's row under its headers. */
export interface Row {
  kind: "row";
  line: number;
  cells: Record<string, unknown>;
}

export type Rows = AsyncIterable<Row | Message>;

/** One program's files. */
export interface JsonFormat {
  recognises(row: Row["cells"]): boolean;
  /** `rows` starts at the top of the file each time. */
  read(rows: () => Rows, file: InputFile, options: ReadOptions): AsyncIterable<Finding>;
}

const LONGEST_KEY = 100;
const ARRAY_OF_OBJECTS = /^\s*\[\s*(\{|$)/;

export async function* jsonLines(file: InputFile): Rows {
  for await (const found of linesOf(file, IMPORT_LIMITS.lineLength)) {
    if (found.kind !== "line") yield found;
    else if (found.line === 1 && ARRAY_OF_OBJECTS.test(found.text)) return yield* jsonItems(file);
    else if (found.text.trim() !== "") yield rowOf(found.text, found.line);
  }
}

/** The items of a file's array, or its one object. Each is parsed alone, as an export can be larger than memory. */
export function jsonItems(file: InputFile): Rows {
  return itemsIn(chunksOf(file));
}

/** The items of the arrays that a file's object has under these keys. None if the file is not an object. */
export function jsonLists(file: InputFile, keys: readonly string[]): Rows {
  return itemsIn(listsIn(chunksOf(file), keys));
}

/** The text of those arrays, and of the rest only the line breaks. */
async function* listsIn(chunks: AsyncIterable<string>, keys: readonly string[]): AsyncGenerator<string> {
  const nesting = new Nesting();
  let [key, isWanted] = ["", false];
  for await (const chunk of chunks) {
    let [kept, start] = ["", 0];
    for (let index = 0; index < chunk.length; index++) {
      const char = chunk.charAt(index);
      const before = nesting.depth;
      nesting.step(char);
      if (isWanted) {
        isWanted = nesting.depth > 1;
        if (!isWanted) kept += chunk.slice(start, index + 1);
      } else if (char === "\n") kept += char;
      else if (before === 0 && char !== "{" && char.trim() !== "") return yield kept;
      else if (before === 1 && nesting.depth === 2)
        [isWanted, start] = [char === "[" && keys.some((wanted) => key === `"${wanted}":`), index];
      else if (before === 0 || char === ",") key = "";
      else if (before === 1 && key.length < LONGEST_KEY) key += char.trim();
    }
    yield isWanted ? kept + chunk.slice(start) : kept;
  }
}

async function* itemsIn(chunks: AsyncIterable<string>): Rows {
  const nesting = new Nesting();
  let [line, startLine, text] = [1, 0, ""];
  let isInArray = false;
  const finish = (): Row | Message =>
    text.length > IMPORT_LIMITS.lineLength
      ? problem(tooLong(IMPORT_LIMITS.lineLength), startLine)
      : rowOf(text, startLine);

  for await (const chunk of chunks) {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const char = chunk.charAt(index);
      if (char === "\n") line++;
      if (startLine === 0) {
        if (char === "[" && !isInArray) isInArray = true;
        else if (char === "]") isInArray = false;
        else if (!" \t\n,".includes(char)) [start, startLine, text] = [index, line, ""];
        if (startLine === 0) continue;
      }
      nesting.step(char);
      if (nesting.isOpen || !",}]".includes(char)) continue;
      text += chunk.slice(start, char === "," ? index : index + 1);
      yield finish();
      startLine = 0;
    }
    if (startLine > 0 && text.length <= IMPORT_LIMITS.lineLength) text += chunk.slice(start);
  }
  if (startLine > 0) yield finish();
  else if (isInArray) yield problem("The array is never closed, so the file may have been cut short.", line);
}

export function isTooDeep(json: string): boolean {
  const nesting = new Nesting();
  for (let index = 0; index < json.length; index++) {
    nesting.step(json.charAt(index));
    if (nesting.depth > IMPORT_LIMITS.jsonDepth) return true;
  }
  return false;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function rowOf(json: string, line: number): Row | Message {
  if (isTooDeep(json)) return problem(`It is nested deeper than the limit of ${IMPORT_LIMITS.jsonDepth}.`, line);
  try {
    const cells: unknown = JSON.parse(json);
    return isObject(cells) ? { kind: "row", line, cells } : problem('It is not an object such as {"text": "…"}.', line);
  } catch (error) {
    return problem(`It is not valid JSON: ${messageOf(error)}.`, line);
  }
}

/** Follows the brackets of JSON text. */
class Nesting {
  depth = 0;
  #isInString = false;
  #isEscaped = false;

  get isOpen(): boolean {
    return this.depth > 0 || this.#isInString;
  }

  step(char: string): void {
    if (this.#isEscaped) this.#isEscaped = false;
    else if (char === '"') this.#isInString = !this.#isInString;
    else if (this.#isInString) this.#isEscaped = char === "\\";
    else if (char === "{" || char === "[") this.depth++;
    else if (char === "}" || char === "]") this.depth = Math.max(0, this.depth - 1);
  }
}
