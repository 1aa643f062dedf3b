import { z } from "zod";
import { FactlineError } from "../../index.js";
import { branchTo, type Chat, maybeList, maybeText, spokenText, type Turn } from "./chat.js";

const messageSchema = z.object({
  uuid: maybeText,
  parent_message_uuid: maybeText,
  sender: maybeText,
  created_at: maybeText,
  text: maybeText,
  content: maybeList,
  attachments: maybeList,
  files: maybeList,
});

const conversationSchema = z.object({
  uuid: maybeText,
  name: maybeText,
  created_at: maybeText,
  updated_at: maybeText,
  current_leaf_message_uuid: maybeText,
  chat_messages: z.array(messageSchema),
});

const voiceNote = z.object({ type: z.literal("voice_note"), text: z.string() });
const NO_PARENT = "00000000-0000-4000-8000-000000000000";

export const claudeAi: Chat = {
  name: "Claude.ai",
  recognises: (row) => Array.isArray(row.chat_messages),
  turnsOf(row, place) {
    const { data } = conversationSchema.safeParse(row);
    if (!data) throw new FactlineError("invalid_input", 'It is not a conversation with a list of "chat_messages".');
    const kept = keptBranch(data);
    return data.chat_messages.flatMap(({ uuid, sender, content, text = "", ...message }): Turn[] => {
      if (sender !== "human" && sender !== "assistant") return [];
      const blocks = spokenText(content.map((block) => voiceNote.safeParse(block).data?.text ?? block));
      return [
        {
          role: sender === "human" ? "user" : "assistant",
          // Where there are blocks, a reply's `text` has its reasoning too, and a stand-in for each tool call.
          text: blocks || (sender === "human" || content.length === 0 ? text : ""),
          time: message.created_at,
          startTime: data.created_at ?? data.updated_at,
          id: uuid,
          conversation: data.uuid ?? place,
          title: data.name,
          // A document is in both lists.
          attachments: Math.max(message.attachments.length, message.files.length),
          isAbandoned: kept !== undefined && !kept.has(uuid),
        },
      ];
    });
  },
};

/** Undefined for an older export, whose messages do not say what they follow. */
function keptBranch(conversation: z.output<typeof conversationSchema>): Set<string | undefined> | undefined {
  const { chat_messages: messages, current_leaf_message_uuid: current } = conversation;
  const parents = new Map(messages.map(({ uuid = "", parent_message_uuid }) => [uuid, parent_message_uuid]));
  const latest = messages
    .toSorted((a, b) => Date.parse(a.created_at ?? "") - Date.parse(b.created_at ?? "") || 0)
    .at(-1);
  const branch = branchTo(current && parents.has(current) ? current : latest?.uuid, parents);
  const isLinked = messages.some(({ parent_message_uuid }) => parent_message_uuid && parents.has(parent_message_uuid));
  const isWhole = (parents.get(branch[0] ?? "") ?? NO_PARENT) === NO_PARENT;
  return isLinked && isWhole && branch.length > 0 ? new Set(branch) : undefined;
}
