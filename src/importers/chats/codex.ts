import { z } from "zod";
import { isObject } from "../json.js";
import { type Chat, role, spokenText } from "./chat.js";

const sessionStart = z.object({ type: z.literal("session_meta"), payload: z.object({ id: z.string() }) });

const message = z.object({
  type: z.literal("message").optional(),
  role,
  content: z.unknown().optional(),
  message: z.unknown().optional(),
});

const INJECTED =
  /^(<\/?(environment_context|user_instructions|user_shell_command|user_action|turn_aborted|subagent_notification|skill|image)\b|# AGENTS\.md instructions)/;
const REQUEST = "## My request for Codex:";

/** Older logs have bare items, and newer ones wrap each in a `response_item` and repeat some as an `event_msg`. */
export const codex: Chat = {
  name: "Codex",
  recognises: (row) =>
    row.record_type === "state" ||
    row.type === "function_call" ||
    (isObject(row.payload) && ["session_meta", "response_item", "event_msg"].some((type) => type === row.type)),
  conversationOf: (row) => sessionStart.safeParse(row).data?.payload.id,
  turnsOf(row) {
    const { data } = message.safeParse(row.type === "response_item" ? row.payload : row);
    if (!data) return [];
    const text = spokenText(data.content ?? data.message, (text) => data.role === "user" && INJECTED.test(text));
    // An editor puts its open files before the request.
    const start = data.role === "user" && text.includes(REQUEST) ? text.indexOf(REQUEST) + REQUEST.length : 0;
    return [{ role: data.role, text: text.slice(start), time: row.timestamp ?? row.created_at }];
  },
};
