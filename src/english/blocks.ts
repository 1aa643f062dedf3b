import MarkdownIt from "markdown-it";

/** Whose words they are: the writer's `own`, or those of a `quote` or of `code`, which a log is too. */
export type Voice = "own" | "quote" | "code";

/** Lines that belong together, as offsets into the note. */
export interface Block {
  readonly start: number;
  readonly end: number;
  readonly voice: Voice;
  /** For a bullet, the heading or the lead-in line that it stands under. */
  readonly heading: string | null;
}

// People indent plain text more often than they mean it as code.
const parser = new MarkdownIt("commonmark", { html: false }).disable(["code", "inline", "reference"]);

const LOG_LINE = /^\W?\d[\d/:.,TZ +-]{7,}\W{0,3}(TRACE|DEBUG|INFO|WARN(ING)?|ERROR|FATAL)\b/;

/** Every line that is not blank is in one block. */
export function blocksOf(note: string): Block[] {
  const lines = Array.from(note.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g), ({ 0: text, index }) => ({ text, start: index }));
  const { fenced, opening, headings } = structureOf(note);
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [number, { text, start }] of lines.entries()) {
    // A quote is told by its mark: Markdown would take the reply on the next line as more of it.
    const quoteOrOwn = text.trimStart().startsWith(">") ? "quote" : "own";
    const voice = fenced.has(number) || LOG_LINE.test(text) ? "code" : quoteOrOwn;
    const end = start + text.length;
    if (text.trim() === "") open = undefined;
    else if (open?.voice === voice && voice !== "code" && !opening.has(number)) {
      open = { ...open, end };
      blocks[blocks.length - 1] = open;
    } else {
      open = { start, end, voice, heading: headings.get(number) ?? null };
      blocks.push(open);
    }
  }
  return blocks;
}

/** By line number: the lines of code fences, those that open a block, and the heading of each bullet. */
function structureOf(note: string): { fenced: Set<number>; opening: Set<number>; headings: Map<number, string> } {
  const structure = { fenced: new Set<number>(), opening: new Set<number>(), headings: new Map<number, string>() };
  const tokens = parser.parse(note, {});
  let [heading, leadIn]: (string | undefined)[] = [];
  for (const [index, { type, map, level }] of tokens.entries()) {
    if (!map) continue;
    const [first, next] = map;
    const text = tokens[index + 1]?.content ?? "";
    structure.opening.add(first).add(next);
    if (type === "fence") for (let line = first; line < next; line++) structure.fenced.add(line);
    if (type === "heading_open") [heading, leadIn] = [text, undefined];
    if (type === "paragraph_open" && level === 0) leadIn = /:\**$/.test(text) ? text.split("\n").at(-1) : undefined;
    const over = leadIn ?? heading;
    if (type === "list_item_open" && over) structure.headings.set(first, over.replace(/^[*_]+|[*_:]+$/g, ""));
  }
  return structure;
}
