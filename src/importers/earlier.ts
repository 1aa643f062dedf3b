import { hashOf } from "../hash.js";
import type { Memory, NoteInput } from "../index.js";
import type { Item } from "./entry.js";

/** Makes a turn the same note as an earlier import made it, so that it is not stored and read again. */
export class EarlierImports {
  #conversation: { key: string; metadata: NoteInput["metadata"] } | undefined;

  async noteOf(memory: Memory, item: Item & { kind: "note" }, signal?: AbortSignal): Promise<NoteInput> {
    const { note, formerId } = item;
    const isThere = formerId !== undefined && (await memory.notes({ noteId: formerId, signal })).notes.length > 0;
    return {
      ...note,
      noteId: isThere ? formerId : note.noteId,
      metadata: await this.#metadataOf(memory, note, signal),
    };
  }

  /** Other metadata would make each turn an edit, so a chat keeps the title, or the lack of one, that it came with. */
  async #metadataOf(memory: Memory, note: NoteInput, signal?: AbortSignal): Promise<NoteInput["metadata"]> {
    const { conversation, metadata } = note;
    if (conversation === undefined || metadata === undefined) return metadata;
    const key = hashOf(memory.scope, conversation);
    if (this.#conversation?.key !== key) {
      const [stored] = (await memory.notes({ conversation, limit: 1, signal })).notes;
      this.#conversation = { key, metadata: stored ? (stored.metadata ?? undefined) : metadata };
    }
    return this.#conversation.metadata;
  }
}
