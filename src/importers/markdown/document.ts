import MarkdownIt, { type Token } from "markdown-it";
import { plainName } from "../columns.js";
import type { InputFile } from "../input-file.js";
import { IMPORT_LIMITS } from "../limits.js";
import { textOf } from "../text.js";
import { type FrontMatter, frontMatterOf } from "./front-matter.js";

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
  frontMatter: FrontMatter;
}

const PROPERTY = /^(\p{L}[\p{L} ]{0,20}): *(\S.*)$/u;

const markdown = new MarkdownIt({ html: true });

export async function documentAt(file: InputFile): Promise<Document> {
  const { frontMatter, body } = frontMatterOf(await textOf(file, IMPORT_LIMITS.markdownLength));
  const blocks = blocksOf(markdown.parse(body, {}));
  const firstSection = blocks.findIndex(({ level }, index) => level > 0 && index > 0);
  const stated = blocks.slice(0, firstSection < 0 ? undefined : firstSection).flatMap(({ text, links }) =>
    text.split("\n").flatMap((line) => {
      const [, name, value] = PROPERTY.exec(line.trim()) ?? [];
      return name && value ? [[plainName(name), { text: value, links }] as const] : [];
    }),
  );
  const declared = [...frontMatter].flatMap(([name, value]) =>
    typeof value === "string" ? [[plainName(name), inlineOf(markdown.parseInline(value, {})[0])] as const] : [],
  );
  return { lines: body.split("\n"), blocks, properties: new Map([...stated.reverse(), ...declared]), frontMatter };
}

/** The paragraphs and lesser headings under the first heading that fits. */
export function sectionOf({ blocks }: Document, heading: RegExp): Block[] | undefined {
  const start = blocks.findIndex(({ level, text }) => level > 0 && heading.test(text));
  const own = blocks[start]?.level;
  if (own === undefined) return undefined;
  const end = blocks.findIndex(({ level }, index) => index > start && level > 0 && level <= own);
  return blocks.slice(start + 1, end < 0 ? undefined : end);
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
