import { parse as parsePath } from "node:path";
import { hashOf } from "../../hash.js";
import { FactlineError } from "../../index.js";
import { dateIn } from "../dates.js";
import { type Finding, problem, remark } from "../entry.js";
import type { Rows } from "../json.js";
import type { ReadOptions } from "../options.js";
import type { Chat } from "./chat.js";
import { chatgpt } from "./chatgpt.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";

export const CHATS: readonly Chat[] = [chatgpt, claudeCode, codex];

/** A note for each turn. The assistant's are inferences, and a turn with no time has that of the turn before. */
export async function* readChat(chat: Chat, rows: Rows, file: string, options: ReadOptions): AsyncGenerator<Finding> {
  yield remark(`Conversations from ${chat.name}. Tool calls, tool output and reasoning are left out.`);
  let conversation = parsePath(file).name;
  let eventTime: string | undefined;
  for await (const row of rows) {
    if (row.kind !== "row") {
      yield row;
      continue;
    }
    conversation = chat.conversationOf?.(row.cells) ?? conversation;
    try {
      for (const turn of chat.turnsOf(row.cells)) {
        const text = turn.text.trim();
        if (text === "") continue;
        conversation = turn.conversation ?? conversation;
        eventTime = dateIn(turn.time) ?? eventTime;
        // A resumed or forked conversation repeats turns under their old ids. With the text, an id is safe to trust.
        const noteId = turn.id && hashOf(turn.id, turn.role, text, eventTime);
        const speaker = turn.role === "user" ? (options.speaker ?? "user") : "assistant";
        const note = { text, eventTime, noteId, speaker, conversation, origin: options.origin ?? chat.name };
        yield { kind: "note", line: row.line, note };
      }
    } catch (error) {
      if (!(error instanceof FactlineError)) throw error;
      yield problem(error.message, row.line);
    }
  }
}
