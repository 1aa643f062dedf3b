import { type ClaimInput, FactlineError, type NoteInput } from "../../index.js";
import { dateIn, isAmbiguous, isoDateOf } from "../dates.js";
import { type Finding, problem, remark, warning } from "../entry.js";
import { NotUnderstood } from "../files.js";
import type { InputFile } from "../input-file.js";
import { IMPORT_LIMITS } from "../limits.js";
import type { ReadOptions } from "../options.js";
import { textOf } from "../text.js";
import { type DecisionRecord, decisionRecordOf } from "./decision-record.js";
import { type Block, type Document, documentAt } from "./document.js";
import { dateOf, idOf } from "./identity.js";
import { asShown, metadataOf, type Shown, withoutWikiLinks } from "./obsidian.js";
import type { Shelf, Shelves } from "./shelves.js";

export { Shelves } from "./shelves.js";

const DAY_MS = 86_400_000;
const NUMBER_OR_VERSION = /^\d+(\.\d+(\.\d\d?)?)?$/;

/** A document is one note, and a journal one note a date. Each has an id from its path, so that a change is an edit. */
export async function* readMarkdown(file: InputFile, options: ReadOptions, shelves: Shelves): AsyncGenerator<Finding> {
  const document = await documentAt(file);
  const author = document.properties.get("author")?.text;
  const speaker = author ? withoutWikiLinks(author) : options.speaker;
  const note = { ...noteOf(file, document, options), speaker, metadata: metadataOf(document) };
  const record = decisionRecordOf(file.path, document, options.dateOrder);
  if (record) return yield* readRecord(note, record, await shelves.around(file, options.dateOrder));

  const shown = asShown(file, document);
  if (note.text === "" && !shown.hasProperties) throw new NotUnderstood("It is empty.");
  const eventTime = dateOf(file.path, document, options.dateOrder);
  yield* readSections("Markdown", { ...note, eventTime }, shown, options);
}

/** Likewise. A line that is only a date serves as a dated heading. */
export async function* readPlainText(file: InputFile, options: ReadOptions): AsyncGenerator<Finding> {
  const text = await textOf(file, IMPORT_LIMITS.markdownLength);
  if (text.trim() === "") throw new NotUnderstood("It is empty.");
  if (text.includes("\0")) throw new NotUnderstood("It is not UTF-8 text. Save it as UTF-8, and import it again.");
  const lines = text.split("\n");
  const blocks = lines.flatMap((line, index): Block[] => {
    const text = line.trim().replace(/:$/, "");
    const isHeading = /\d{4}|\d[/.-]\d\d?[/.-]\d/.test(text) && isDate(text);
    return text === "" ? [] : [{ level: isHeading ? 1 : 0, line: index + 1, text, links: [] }];
  });
  const document: Document = { lines, blocks, properties: new Map(), frontMatter: new Map() };
  const note = { ...noteOf(file, document, options), eventTime: dateOf(file.path, document) };
  yield* readSections("Plain text", note, document, options);
}

function noteOf(file: InputFile, { lines }: Document, { speaker, origin, source }: ReadOptions): NoteInput {
  return { text: lines.join("\n").trim(), noteId: idOf(file), speaker, origin, source: source ?? "document" };
}

function* readSections(kind: string, note: NoteInput, shown: Shown, { dateOrder }: ReadOptions): Generator<Finding> {
  const { blocks, lines, withOpening = (text: string): string => text } = shown;
  const starts = datedSections(blocks);
  yield remark(`${kind}, ${starts.length > 0 ? "with a note for each dated heading" : "as one note"}.`);
  const section = (from: number, next?: Block): string =>
    lines
      .slice(from - 1, next && next.line - 1)
      .join("\n")
      .trim();
  const hasPreamble = !starts[0] || blocks.some(({ level, line }) => level === 0 && line < (starts[0]?.line ?? 0));
  const preamble = withOpening(section(1, starts[0]));
  if (hasPreamble || shown.hasProperties) yield { kind: "note", note: { ...note, text: preamble } };

  const repeats = new Map<string, number>();
  for (const [index, { line, text, date }] of starts.entries()) {
    const count = (repeats.get(text) ?? 0) + 1;
    repeats.set(text, count);
    try {
      const noteId = `${note.noteId}#${text}${count > 1 ? ` (${count})` : ""}`;
      const eventTime = date === undefined ? note.eventTime : isoDateOf(date, dateOrder);
      yield { kind: "note", line, note: { ...note, noteId, eventTime, text: section(line, starts[index + 1]) } };
    } catch (error) {
      if (!(error instanceof FactlineError)) throw error;
      yield problem(error.message, line);
    }
  }
}

/** The headings that open or close with a date, and those that end such a section without one. */
function datedSections(blocks: readonly Block[]): (Block & { date?: string })[] {
  let datedLevel = 0;
  return blocks.flatMap((block) => {
    if (block.level === 0) return [];
    const parts = [block.text, ...block.text.slice(0, 200).split(/: | [-–—|] | ?[()]/), ...block.text.split(" ", 1)];
    const date = parts.find(isDate);
    if (date === undefined && block.level > datedLevel) return [];
    datedLevel = date === undefined ? 0 : block.level;
    return [{ ...block, date }];
  });
}

function isDate(text: string): boolean {
  return !NUMBER_OR_VERSION.test(text) && (isAmbiguous(text) || dateIn(text) !== undefined);
}

/** The claim is made here and no model reads the record, so what its context mentions never becomes a fact. */
function* readRecord(note: NoteInput, record: DecisionRecord, shelf: Shelf): Generator<Finding> {
  const { name, date, standing, decision } = record;
  const named = shelf.namedBy(record);
  const successor = (standing === "superseded" ? named : undefined) ?? shelf.replacing(record);
  const isEnded = standing === "superseded" || successor !== undefined;
  const by = (successor ?? named)?.name ?? record.successors[0]?.slice(0, 100);
  const status = `${isEnded && standing !== "superseded" ? "superseded" : record.status}${by ? ` by ${by}` : ""}`;
  yield remark(`A decision record: ${status}.`);

  // The object opens with the title, so no one sentence holds it, and it stands or falls with the record's whole text.
  const claim: ClaimInput = { subject: "I", predicate: "decided", topic: name, object: decision };
  if (!isEnded && by) claim.object = `${decision} (${status})`;
  if (isEnded && successor?.date && (!date || Date.parse(successor.date) > Date.parse(date))) {
    claim.validTo = successor.date;
  } else if (isEnded) {
    yield warning("No later record beside it says when it ended, so it is taken to have held for a day at most.");
    if (date) claim.validTo = new Date(Date.parse(date) + (successor ? 1 : DAY_MS)).toISOString();
    else claim.stance = "ended";
  }
  const claims = standing === "undecided" && !isEnded ? [] : [claim];
  const origin = note.origin ?? `decision record, ${status}`;
  yield { kind: "note", note: { ...note, speaker: undefined, eventTime: date, origin, claims } };
}
