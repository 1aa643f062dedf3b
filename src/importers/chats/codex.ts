import { z } from "zod";
import { isObject, type Row } from "../json.js";
import { type Chat, type Outline, role, spokenText, type Turn } from "./chat.js";

const sessionStart = z.object({
  type: z.literal("session_meta"),
  payload: z.object({ id: z.string(), source: z.unknown().optional(), thread_source: z.unknown().optional() }),
});

const rollback = z.object({
  type: z.literal("event_msg"),
  payload: z.object({ type: z.literal("thread_rolled_back"), num_turns: z.int().positive() }),
});

const message = z.object({
  type: z.literal("message").optional(),
  role,
  content: z.unknown().optional(),
  message: z.unknown().optional(),
});

const INJECTED =
  /^(<\/?(environment_context|user_instructions|user_shell_command|user_action|turn_aborted|subagent_notification|skill|image)\b|# AGENTS\.md instructions)/;
/** Each release has new blocks to send in the user's name. Their tags are several words, as no HTML tag is. */
const ENVELOPE = /^<([a-z]+(?:_[a-z]+)+|app-context|permissions instructions|heartbeat)(?:\s[^<>]*)?>[\s\S]*?<\/\1>\s*/;
const REQUEST = "## My request for Codex:";

/** Older logs have bare items, and newer ones wrap each in a `response_item` and repeat some as an `event_msg`. */
export const codex: Chat = {
  name: "Codex",
  recognises: (row) =>
    row.record_type === "state" ||
    row.type === "function_call" ||
    (isObject(row.payload) && ["session_meta", "response_item", "event_msg"].some((type) => type === row.type)),
  conversationOf: (row) => sessionStart.safeParse(row).data?.payload.id,
  turnsOf,
  outline,
};

function turnsOf(row: Row["cells"]): Turn[] {
  const { data } = message.safeParse(row.type === "response_item" ? row.payload : row);
  if (!data) return [];
  const [content, time] = [data.content ?? data.message, row.timestamp ?? row.created_at];
  if (data.role === "assistant") return [{ role: data.role, text: spokenText(content), time }];
  const typed = (text: string): string => (INJECTED.test(text) ? "" : text);
  const text = requestIn(spokenText(content, (block) => typed(withoutEnvelopes(block))));
  return [{ role: data.role, text, idText: requestIn(spokenText(content, typed)), time }];
}

function withoutEnvelopes(block: string): string {
  let text = block;
  for (let found = ENVELOPE.exec(text); found; found = ENVELOPE.exec(text)) text = text.slice(found[0].length);
  return text;
}

/** An editor puts its open files before the request. */
function requestIn(text: string): string {
  return text.includes(REQUEST) ? text.slice(text.indexOf(REQUEST) + REQUEST.length) : text;
}

/** A sub-agent's log can go on with a copy of its parent's, so only the first session says whose it is. */
async function outline(rows: AsyncIterable<Row["cells"]>): Promise<Outline> {
  const abandoned = new Set<number>();
  /** The rows of each prompt and of its replies. */
  const exchanges: number[][] = [];
  let [row, hasStarted] = [-1, false];
  for await (const cells of rows) {
    row++;
    const session = hasStarted ? undefined : sessionStart.safeParse(cells).data?.payload;
    if (session?.thread_source === "subagent" || (isObject(session?.source) && "subagent" in session.source))
      return { abandoned, isDelegated: true };
    hasStarted ||= session !== undefined;

    const undone = cells.type === "event_msg" && rollback.safeParse(cells).data?.payload.num_turns;
    if (undone) for (const taken of exchanges.splice(-undone).flat()) abandoned.add(taken);
    const turn = turnsOf(cells).find(({ text }) => text.trim() !== "");
    if (turn?.role === "user") exchanges.push([row]);
    else if (turn) exchanges.at(-1)?.push(row);
  }
  return { abandoned };
}
