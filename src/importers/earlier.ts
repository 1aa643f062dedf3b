import { hashOf } from "../hash.js";
import type { Memory, NoteInput, Receipt } from "../index.js";

/** Stores a turn as the same note that an earlier import made of it, so that it is not stored and read again. */
export class EarlierImports {
  /** The chat in hand, once its metadata is settled. */
  #chat: { key: string; metadata: NoteInput["metadata"] } | undefined;

  constructor(private readonly signal?: AbortSignal) {}

  async remember(memory: Memory, given: NoteInput, formerId?: string): Promise<Receipt> {
    const { signal } = this;
    const find = async (noteId: string | undefined) =>
      noteId === undefined ? undefined : (await memory.notes({ noteId, signal })).notes[0];
    const former = await find(formerId);
    const note = former ? { ...given, noteId: formerId } : given;
    if (note.conversation === undefined || note.metadata === undefined) return memory.remember(note, { signal });

    // Other metadata would make each turn an edit, so a chat keeps the title, or the lack of one, that it came with.
    const key = hashOf(memory.scope, note.conversation);
    if (this.#chat?.key === key) return memory.remember({ ...note, metadata: this.#chat.metadata }, { signal });
    const stored = former ?? (await find(note.noteId));
    const metadata = stored ? (stored.metadata ?? undefined) : note.metadata;
    const receipt = await memory.remember({ ...note, metadata }, { signal });
    // A retracted turn is not found, and so says nothing of its chat.
    if (stored || receipt.state !== "duplicate") this.#chat = { key, metadata };
    return receipt;
  }
}
