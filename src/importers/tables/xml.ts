import { SaxesParser } from "saxes";
import { messageOf } from "../../errors.js";
import { FactlineError } from "../../index.js";
import { IMPORT_LIMITS } from "../limits.js";
import { chunksOf } from "../text.js";

/** An element that has just closed. Names have lost their prefixes. */
export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly parent?: Element;
  /** What stands directly in it. */
  text: string;
}

/** Streams the elements of an XML text, each after those within it, and a chunk's worth at a time. */
export async function* elementsIn(bytes: () => AsyncIterable<Uint8Array>): AsyncGenerator<Element[]> {
  const parser = new SaxesParser();
  let open: Element | undefined;
  let closed: Element[] = [];
  let depth = 0;
  const addText = (text: string): void => {
    if (open) open.text += text;
  };
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > IMPORT_LIMITS.jsonDepth) throw new Error(`it is nested deeper than ${IMPORT_LIMITS.jsonDepth}`);
    const plain = Object.entries(attributes).map(([key, value]) => [localName(key), value]);
    open = { name: localName(name), attributes: Object.fromEntries(plain), parent: open, text: "" };
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    if (open) closed.push(open);
    open = open?.parent;
    depth--;
  });
  const feed = (chunk: string | null): Element[] => {
    closed = [];
    try {
      parser.write(chunk);
    } catch (error) {
      throw new FactlineError("invalid_input", `It is damaged: ${messageOf(error)}`);
    }
    return closed;
  };
  for await (const chunk of chunksOf({ bytes })) yield feed(chunk);
  yield feed(null);
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
