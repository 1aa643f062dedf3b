import { isAssistant } from "../english/self.js";
import { hashOf } from "../hash.js";
import { type Assertion, FactlineError, type NoteInput, type Source } from "../index.js";
import { momentOf, name, parse } from "../scope/fields.js";
import { assertionSchema } from "../write/claim-input.js";
import { noteSchema } from "../write/remember.js";
import { plainName } from "./columns.js";
import { isoWithOffset } from "./dates.js";
import { type Entry, type Item, problem, quoted, type Writable } from "./entry.js";
import type { ReadOptions } from "./options.js";

/** Checks what the readers find, and gives each note and claim its scope, rank, id and place in time. */
export class Admission {
  readonly #ranks: Map<string, Source>;
  /** The content of each id that was given. Both are kept as numbers, so that millions fit. */
  readonly #contents = new Map<number, number>();
  readonly #repeats = new Map<number, number>();
  readonly #lastTurns = new Map<number, { given: number; taken: number }>();

  constructor(private readonly options: ReadOptions) {
    this.#ranks = new Map(Object.entries(options.ranks ?? {}).map(([origin, source]) => [plainName(origin), source]));
  }

  startFile(): void {
    this.#repeats.clear();
    this.#lastTurns.clear();
  }

  admit(found: Writable, file: string): Entry {
    try {
      return this.#itemOf(found, file);
    } catch (error) {
      if (!(error instanceof FactlineError)) throw error;
      return { ...problem(error.message, found.line), file };
    }
  }

  #itemOf(found: Writable, file: string): Item {
    const { extract, wait, redact } = this.options;
    const { scope = this.options.scope, about = this.options.about, line } = found;
    if (scope === undefined)
      throw new FactlineError("invalid_input", "scope: is missing. Give --scope <id>, or --scope-column <name>.");
    const place = { file, line, scope: parse(name, scope, "scope"), about: parse(name.optional(), about, "about") };
    if (found.kind === "claim") {
      parse(assertionSchema, found.claim, "claim");
      const { source = this.#sourceOf(found.claim), ...claim } = found.claim;
      const { noteId, origin: _, ...content } = claim;
      return { ...place, kind: "claim", claim: { ...claim, source, noteId: this.#idOf(scope, noteId, content) } };
    }
    parse(noteSchema, found.note, "note");
    const { text, eventTime, speaker, conversation, claims, source = this.#sourceOf(found.note) } = found.note;
    const content = { text: found.idText ?? text, eventTime, speaker, conversation, claims };
    const noteId = this.#idOf(scope, found.note.noteId, content);
    const own = { noteId, source, eventTime: this.#timeOf(scope, found.note), ...(redact !== undefined && { redact }) };
    const note = { extract, wait, ...found.note, ...own };
    return { ...place, kind: "note", note, ...(found.formerId && { formerId: found.formerId }) };
  }

  #sourceOf({ origin = "", speaker }: Pick<NoteInput, "origin" | "speaker">): Source | undefined {
    return this.#ranks.get(plainName(origin)) ?? (isAssistant(speaker) ? undefined : this.options.source);
  }

  /** An id is the hash of the content, unless one is given, so that a second run meets the ids of the first. */
  #idOf(scope: string, given: string | undefined, content: Partial<NoteInput & Assertion>): string {
    if (given !== undefined) {
      // A forked conversation repeats a turn, with its id, under another conversation's name.
      const digest = hashOf({ ...content, conversation: undefined });
      const key = numberOf(hashOf(scope, given));
      if ((this.#contents.get(key) ?? numberOf(digest)) !== numberOf(digest))
        throw new FactlineError("invalid_input", `noteId: ${quoted(given)} is the id of another note in this import.`);
      this.#contents.set(key, numberOf(digest));
      return given;
    }
    const digest = hashOf(content);
    if (content.eventTime && !content.conversation) return digest;
    // Where only their order tells rows apart, to say a thing again is to say something new.
    const key = numberOf(hashOf(scope, digest));
    const repeats = this.#repeats.get(key) ?? 0;
    this.#repeats.set(key, repeats + 1);
    return repeats === 0 ? digest : hashOf(digest, repeats);
  }

  /** Turns that share a timestamp are set a millisecond apart, so that a later one can correct an earlier one. */
  #timeOf(scope: string, { eventTime, conversation, speaker }: NoteInput): NoteInput["eventTime"] {
    if (typeof eventTime !== "string" || !(conversation || speaker)) return eventTime;
    const key = numberOf(hashOf(scope, conversation));
    const { instant: given, utcOffset } = momentOf(eventTime);
    const last = this.#lastTurns.get(key);
    const taken = last && given >= last.given ? Math.max(given, last.taken + 1) : given;
    this.#lastTurns.set(key, { given, taken });
    return isoWithOffset(taken, utcOffset);
  }
}

function numberOf(hash: string): number {
  return Number.parseInt(hash.slice(0, 13), 16);
}
