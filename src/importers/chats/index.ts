import { parse as parsePath } from "node:path";
import { hashOf } from "../../hash.js";
import { FactlineError } from "../../index.js";
import { dateIn } from "../dates.js";
import { counted, type Finding, problem, remark, type Writable, warning } from "../entry.js";
import type { InputFile } from "../input-file.js";
import type { JsonFormat, Rows } from "../json.js";
import type { ReadOptions } from "../options.js";
import { type Chat, cellsIn, type Turn } from "./chat.js";
import { chatgpt } from "./chatgpt.js";
import { claudeAi } from "./claude-ai.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { messageLists } from "./messages.js";

export const CHATS: readonly JsonFormat[] = [chatgpt, claudeAi, claudeCode, codex, messageLists].map((chat) => ({
  recognises: chat.recognises,
  read: (rows, file, options) => readChat(chat, rows, file, options),
}));

/** A note for each turn. The assistant's are inferences. */
async function* readChat(chat: Chat, rows: () => Rows, file: InputFile, options: ReadOptions): AsyncGenerator<Finding> {
  const outline = await chat.outline?.(cellsIn(rows()));
  if (outline?.isDelegated) return yield warning("It is a sub-agent's log, in which the user says nothing.");
  yield remark(`Conversations from ${chat.name}. Tool calls, tool output and reasoning are left out.`);
  const { name } = parsePath(file.path);
  const transcript = new Transcript(name, { ...options, origin: options.origin ?? chat.origin ?? chat.name });
  let [index, abandoned, attachments] = [-1, 0, 0];
  for await (const row of rows()) {
    if (row.kind !== "row") {
      yield row;
      continue;
    }
    index++;
    transcript.conversation = chat.conversationOf?.(row.cells) ?? transcript.conversation;
    try {
      for (const turn of chat.turnsOf(row.cells, `${name} ${index + 1}`)) {
        const isKept = !turn.isAbandoned && !outline?.abandoned.has(index);
        if (isKept) attachments += turn.attachments ?? 0;
        if (turn.text.trim() === "") continue;
        if (isKept) yield { ...transcript.noteOf(turn), line: row.line };
        else abandoned++;
      }
    } catch (error) {
      if (!(error instanceof FactlineError)) throw error;
      yield problem(error.message, row.line);
    }
  }
  if (abandoned > 0) yield warning(`Left out: ${counted(abandoned, "turn")} that an edit, retry or rewind took back.`);
  if (attachments > 0) yield warning(`Left out: ${counted(attachments, "attachment")}.`);
}

/** Gives a file's turns, in their order, what they take from those before them. */
class Transcript {
  #time: string | undefined;
  /** The last time that a turn had of its own, in any conversation. */
  #lastStated: string | undefined;

  constructor(
    public conversation: string,
    private readonly options: ReadOptions,
  ) {}

  noteOf(turn: Turn): Writable {
    const { role, id, title, conversation = this.conversation } = turn;
    const stated = dateIn(turn.time);
    const before = conversation === this.conversation ? this.#time : undefined;
    const eventTime = stated ?? before ?? dateIn(turn.startTime);
    [this.conversation, this.#time, this.#lastStated] = [conversation, eventTime, stated ?? this.#lastStated];

    const [text, idText] = [turn.text.trim(), (turn.idText ?? turn.text).trim()];
    // A resumed or forked conversation repeats turns under their old ids. With the text, an id is safe to trust. The
    // first release gave a turn with no time that of another conversation, which a later export need not repeat.
    const ownTime = stated ?? (before === this.#lastStated ? before : undefined);
    const [noteId, formerId] = [ownTime, this.#lastStated].map((time) => id && hashOf(id, role, idText, time));
    const speaker = role === "user" ? (this.options.speaker ?? "user") : "assistant";
    const metadata = title ? { title } : undefined;
    const note = {
      text,
      eventTime,
      noteId,
      speaker,
      conversation,
      origin: this.options.origin,
      metadata,
      redact: true,
    };
    return { kind: "note", note, idText, formerId: formerId === noteId ? undefined : formerId };
  }
}
