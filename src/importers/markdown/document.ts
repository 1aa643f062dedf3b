import MarkdownIt, { type Token } from "markdown-it";
import { isMap, isScalar, parseDocument } from "yaml";
import { FactlineError } from "../../index.js";
import { plainName } from "../columns.js";
import { IMPORT_LIMITS } from "../limits.js";
import { chunksOf, tooLong } from "../text.js";

/** A heading or a paragraph, in plain words. */
export interface Block {
  /** 1 to 6 for a heading, and 0 for a paragraph. */
  level: number;
  /** Counted from 1, in the file. */
  line: number;
  text: string;
  links: string[];
}

export interface Document {
  /** All its lines, with those of the front matter left empty. */
  lines: string[];
  blocks: Block[];
  /** The front matter, and lines such as "Date: 2026-03-04" that come before the first section. */
  properties: Map<string, Pick<Block, "text" | "links">>;
}

const FRONT_MATTER = /^---[ \t]*\n((?:.*\n){0,200}?)---[ \t]*(?:\n|$)/;
const FRONT_MATTER_LENGTH = 10_000;
const PROPERTY = /^(\p{L}[\p{L} ]{0,20}): *(\S.*)$/u;

const markdown = new MarkdownIt({ html: true });

export async function documentAt(file: string): Promise<Document> {
  let text = "";
  for await (const chunk of chunksOf(file)) {
    text += chunk;
    if (text.length > IMPORT_LIMITS.markdownLength)
      throw new FactlineError("too_large", tooLong(IMPORT_LIMITS.markdownLength));
  }
  const [fenced = "", yaml = ""] = FRONT_MATTER.exec(text.slice(0, FRONT_MATTER_LENGTH)) ?? [];
  const frontMatter = propertiesOf(yaml);
  const body = frontMatter ? fenced.replace(/[^\n]/g, "") + text.slice(fenced.length) : text;
  const blocks = blocksOf(markdown.parse(body, {}));
  const firstSection = blocks.findIndex(({ level }, index) => level > 0 && index > 0);
  const stated = blocks.slice(0, firstSection < 0 ? undefined : firstSection).flatMap(({ text, links }) =>
    text.split("\n").flatMap((line) => {
      const [, name, value] = PROPERTY.exec(line.trim()) ?? [];
      return name && value ? [[plainName(name), { text: value, links }] as const] : [];
    }),
  );
  return { lines: body.split("\n"), blocks, properties: new Map([...stated.reverse(), ...(frontMatter ?? [])]) };
}

/** The paragraphs and lesser headings under the first heading that fits. */
export function sectionOf({ blocks }: Document, heading: RegExp): Block[] | undefined {
  const start = blocks.findIndex(({ level, text }) => level > 0 && heading.test(text));
  const own = blocks[start]?.level;
  if (own === undefined) return undefined;
  const end = blocks.findIndex(({ level }, index) => index > start && level > 0 && level <= own);
  return blocks.slice(start + 1, end < 0 ? undefined : end);
}

/** Undefined if what stands between the two rules is not a YAML mapping, and so is part of the text. */
function propertiesOf(yaml: string): [string, Pick<Block, "text" | "links">][] | undefined {
  const { contents } = parseDocument(yaml, { schema: "failsafe", logLevel: "silent" });
  if (!isMap(contents)) return undefined;
  return contents.items.flatMap(({ key, value }) =>
    isScalar(key) && isScalar(value) && value.value
      ? [[plainName(String(key.value)), inlineOf(markdown.parseInline(String(value.value), {})[0])]]
      : [],
  );
}

function blocksOf(tokens: readonly Token[]): Block[] {
  return tokens.flatMap((token, index) => {
    const opening = tokens[index - 1];
    if (token.type !== "inline" || !opening) return [];
    const level = opening.type === "heading_open" ? Number(opening.tag.slice(1)) : 0;
    const block = { level, line: (token.map?.[0] ?? 0) + 1, ...inlineOf(token) };
    // A table's cells have no line of their own, and are not prose.
    return token.map && block.text !== "" ? [block] : [];
  });
}

function inlineOf(token: Token | undefined): Pick<Block, "text" | "links"> {
  const children = token?.children ?? [];
  const words = children.map(({ type, content }) =>
    type.endsWith("break") ? "\n" : type === "text" || type === "code_inline" ? content : "",
  );
  const links = children.flatMap((child) => (child.type === "link_open" ? [String(child.attrGet("href"))] : []));
  return { text: words.join("").trim(), links };
}
