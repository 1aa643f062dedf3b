import { z } from "zod";
import { FactlineError } from "../../index.js";
import { isObject } from "../json.js";
import { branchTo, type Chat, maybeList, maybeText, role, spokenText, type Turn } from "./chat.js";
import { shownText, withoutMarks } from "./chatgpt-marks.js";

const seconds = z.number().optional().catch(undefined);

const conversationSchema = z.object({
  conversation_id: maybeText,
  id: maybeText,
  title: maybeText,
  create_time: seconds,
  update_time: seconds,
  current_node: maybeText,
  mapping: z.record(z.string(), z.object({ parent: maybeText, message: z.unknown().optional() })),
});

const shownMessage = z.object({
  author: z.object({ role }),
  recipient: z.literal("all").nullish(),
  channel: z.literal("final").nullish(),
  create_time: seconds,
  content: z.object({ content_type: z.enum(["text", "multimodal_text"]), parts: z.array(z.unknown()) }),
  metadata: z
    .object({ is_visually_hidden_from_conversation: z.literal(false).nullish(), attachments: maybeList })
    .nullish(),
});

const spokenAloud = z.object({ content_type: z.literal("audio_transcription"), text: z.string() });

export const chatgpt: Chat = {
  name: "ChatGPT",
  recognises: (row) => isObject(row.mapping) && ("current_node" in row || "conversation_id" in row),
  turnsOf(row) {
    const { data } = conversationSchema.safeParse(row);
    if (!data) throw new FactlineError("invalid_input", 'It is not a conversation with a "mapping" of messages.');
    const { mapping, current_node, title } = data;
    const parents = new Map(Object.entries(mapping).map(([id, { parent }]) => [id, parent]));
    const leaf = current_node !== undefined && parents.has(current_node) ? current_node : [...parents.keys()].at(-1);
    const kept = new Set(branchTo(leaf, parents));
    const messages = [...new Set([...kept, ...parents.keys()])].flatMap((id) => {
      const { data: message } = shownMessage.safeParse(mapping[id]?.message);
      return message ? [{ id, ...message }] : [];
    });
    const conversation = data.conversation_id ?? data.id;
    const startTime = messages.find(({ create_time }) => create_time)?.create_time ?? data.update_time;
    let time = 0;
    return messages.map(({ id, author, content, create_time, metadata }): Turn => {
      // A reply can be stamped before its question.
      time = Math.max(time, create_time ?? data.create_time ?? 0);
      const marked = spokenText(content.parts.map((part) => spokenAloud.safeParse(part).data?.text ?? part));
      return {
        ...{ role: author.role, text: shownText(marked), idText: withoutMarks(marked), time: time || undefined },
        ...{ id, conversation, title, startTime },
        attachments: metadata?.attachments.length,
        isAbandoned: !kept.has(id),
      };
    });
  },
};
