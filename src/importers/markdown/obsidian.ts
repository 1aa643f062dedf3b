import { parse as parsePath } from "node:path";
import type { NoteInput } from "../../index.js";
import { plainName } from "../columns.js";
import { dateIn } from "../dates.js";
import type { InputFile } from "../input-file.js";
import type { Document } from "./document.js";
import { isInVault } from "./identity.js";

/** A document as its reader sees it. */
export interface Shown extends Pick<Document, "lines" | "blocks"> {
  /** Whether its properties say something, even if it has no other text. */
  hasProperties?: boolean;
  /** Puts its title and properties above its first text. */
  withOpening?(text: string): string;
}

/** These are the note's own time, speaker and title. */
const FIELDS = ["date", "created", "author", "title"];
const LAYOUT = ["cssclass", "cssclasses", "publish", "permalink", "layout"];

const CODE_OR_LINK = /^(```|~~~)[\s\S]*?(?:^\1|$(?![\s\S]))|`[^`\n]+`|(!?)\[\[([^[\]\n]+)\]\]/gm;

/** In Obsidian a note's title is its file's name, and its properties stand above its text. */
export function asShown(file: InputFile, document: Document): Shown {
  const { frontMatter, blocks } = document;
  const body = document.lines.join("\n");
  const hidden = body.trim() === "" ? ["title", ...LAYOUT] : [...FIELDS, ...LAYOUT];
  const properties = [...frontMatter]
    .filter(([name]) => !hidden.includes(plainName(name)))
    .map(([name, value]) => `- ${name}: ${withoutWikiLinks([value].flat().join(", ")).replace(/\s*\n\s*/g, " ")}`);
  const stated = [...frontMatter].find(([name]) => plainName(name) === "title")?.[1].toString();
  if (properties.length === 0 && !stated && !isInVault(file)) return document;

  const title = withoutWikiLinks(stated ?? parsePath(file.path).name).replace(/\s+/g, " ");
  return {
    blocks,
    lines: withoutWikiLinks(body).split("\n"),
    hasProperties: properties.length > 0 || (stated !== undefined && body.trim() === ""),
    withOpening(text) {
      const [own, ownTitle = ""] = /^# +(.*)\n*/.exec(text) ?? [];
      const isTitled = own !== undefined && plainName(ownTitle) === plainName(title);
      // A daily note's name is its time already.
      const heading = isTitled ? own.trim() : dateIn(title) ? "" : `# ${title}`;
      return [heading, properties.join("\n"), isTitled ? text.slice(own.length) : text].filter(Boolean).join("\n\n");
    },
  };
}

/** Its properties, if it has any beside those that are the note's own fields. */
export function metadataOf({ frontMatter }: Document): NoteInput["metadata"] {
  const hasMore = [...frontMatter.keys()].some((name) => !FIELDS.includes(plainName(name)));
  return hasMore ? Object.fromEntries(frontMatter) : undefined;
}

/** `[[People/Edda Lund#Work|Edda]]` shows as "Edda". Code and embedded files stay as written. */
export function withoutWikiLinks(text: string): string {
  return text.replace(CODE_OR_LINK, (whole, _fence, embed?: string, link?: string) => {
    if (link === undefined || embed) return whole;
    const [target = "", label] = link.split(/\\?\|/);
    const [path = "", heading = ""] = target.split(/#\^?/);
    return (label ?? (path.split("/").at(-1) || heading)).trim();
  });
}
