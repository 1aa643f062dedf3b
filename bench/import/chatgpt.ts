import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { packageRoot } from "../../src/package-root.js";
import { EMBEDDED_EMBEDDINGS, EMBEDDED_READER } from "../../src/settings.js";
import { readJsonLines } from "../support/rig.js";
import type { Sample } from "./files.js";

const TURNS_PER_CHAT = 10;
const SENTENCES_PER_REPLY = 8;
/** An export keeps search results and the like beside each reply. */
const BALLAST = "A snippet of a page that was searched. ".repeat(100);

/** An export as it is downloaded. The user's turns are the everyday notes, and each reply is eight of them. */
export const storedHistory: Sample = {
  file: "export.zip",
  flags: ["--no-wait"],
  *lines(turns) {
    const notes = readJsonLines<{ text: string }>(join(packageRoot, "bench/data/everyday.jsonl"));
    let next = 0;
    const say = (count: number): string =>
      Array.from({ length: count }, () => notes[next++ % notes.length]?.text).join(" ");
    const chats = Array.from({ length: Math.ceil(turns / TURNS_PER_CHAT) }, (_, chat) =>
      chatOf(chat, Math.min(TURNS_PER_CHAT, turns - chat * TURNS_PER_CHAT), say),
    );
    yield zipSync({ "conversations.json": strToU8(JSON.stringify(chats.reverse())) }, { level: 1 });
  },
};

export const readHistory: Sample = {
  ...storedHistory,
  flags: [],
  env: { FACTLINE_MODEL: EMBEDDED_READER, FACTLINE_EMBEDDINGS: EMBEDDED_EMBEDDINGS, FACTLINE_ANSWER_MODEL: "none" },
};

function chatOf(chat: number, turns: number, say: (sentences: number) => string): object {
  const start = Date.UTC(2023, 0, 1 + chat) / 1000;
  const idOf = (turn: number): string => `message ${chat} ${turn}`;
  const nodes = Array.from({ length: turns }, (_, turn) => {
    const isReply = turn % 2 === 1;
    const message = {
      author: { role: isReply ? "assistant" : "user" },
      create_time: start + 60 * turn,
      content: { content_type: "text", parts: [say(isReply ? SENTENCES_PER_REPLY : 1)] },
      metadata: isReply ? { search_result_groups: [BALLAST] } : {},
    };
    return [idOf(turn), { parent: turn > 0 ? idOf(turn - 1) : null, message }];
  });
  const mapping = Object.fromEntries(nodes);
  return { conversation_id: `chat ${chat}`, title: `Chat ${chat}`, current_node: idOf(turns - 1), mapping };
}
