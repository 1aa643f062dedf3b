import { type ClaimInput, FactlineError, type NoteInput } from "../../index.js";
import { dateIn, isAmbiguous, isoDateOf } from "../dates.js";
import { type Finding, problem, remark, warning } from "../entry.js";
import { NotUnderstood } from "../files.js";
import type { ReadOptions } from "../options.js";
import { type DecisionRecord, decisionRecordOf } from "./decision-record.js";
import { type Block, type Document, documentAt } from "./document.js";
import { dateOf, idOf } from "./identity.js";
import type { Shelf, Shelves } from "./shelves.js";

export { Shelves } from "./shelves.js";

const DAY_MS = 86_400_000;
const NUMBER_OR_VERSION = /^\d+(\.\d+(\.\d\d?)?)?$/;

/** A document is one note, and a journal one note a date. Each has an id from its path, so that a change is an edit. */
export async function* readMarkdown(file: string, options: ReadOptions, shelves: Shelves): AsyncGenerator<Finding> {
  const document = await documentAt(file);
  const text = document.lines.join("\n").trim();
  if (text === "") throw new NotUnderstood("It is empty.");
  const speaker = document.properties.get("author")?.text ?? options.speaker;
  const note = { text, noteId: idOf(file), speaker, origin: options.origin, source: options.source ?? "document" };
  const record = decisionRecordOf(file, document, options.dateOrder);
  if (record) yield* readRecord(note, record, await shelves.around(file, options.dateOrder));
  else yield* readSections({ ...note, eventTime: dateOf(file, document, options.dateOrder) }, document, options);
}

function* readSections(note: NoteInput, { blocks, lines }: Document, { dateOrder }: ReadOptions): Generator<Finding> {
  const starts = datedSections(blocks);
  yield remark(starts.length > 0 ? "Markdown, with a note for each dated heading." : "Markdown, as one note.");
  const textOf = (from: number, next?: Block): string =>
    lines
      .slice(from - 1, next && next.line - 1)
      .join("\n")
      .trim();
  const hasPreamble = !starts[0] || blocks.some(({ level, line }) => level === 0 && line < (starts[0]?.line ?? 0));
  if (hasPreamble) yield { kind: "note", note: { ...note, text: textOf(1, starts[0]) } };

  const repeats = new Map<string, number>();
  for (const [index, { line, text, date }] of starts.entries()) {
    const count = (repeats.get(text) ?? 0) + 1;
    repeats.set(text, count);
    try {
      const noteId = `${note.noteId}#${text}${count > 1 ? ` (${count})` : ""}`;
      const eventTime = date === undefined ? note.eventTime : isoDateOf(date, dateOrder);
      yield { kind: "note", line, note: { ...note, noteId, eventTime, text: textOf(line, starts[index + 1]) } };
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
    const date = parts.find((part) => !NUMBER_OR_VERSION.test(part) && (isAmbiguous(part) || dateIn(part)));
    if (date === undefined && block.level > datedLevel) return [];
    datedLevel = date === undefined ? 0 : block.level;
    return [{ ...block, date }];
  });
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
