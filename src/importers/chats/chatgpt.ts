import { z } from "zod";
import { FactlineError } from "../../index.js";
import { isObject } from "../json.js";
import { type Chat, maybeText, role, spokenText, type Turn } from "./chat.js";

const seconds = z.number().optional().catch(undefined);

const conversationSchema = z.object({
  conversation_id: maybeText,
  id: maybeText,
  create_time: seconds,
  current_node: maybeText,
  mapping: z.record(z.string(), z.object({ parent: maybeText, message: z.unknown().optional() })),
});

const shownMessage = z.object({
  author: z.object({ role }),
  recipient: z.literal("all").nullish(),
  channel: z.literal("final").nullish(),
  create_time: seconds,
  content: z.object({ content_type: z.enum(["text", "multimodal_text"]), parts: z.array(z.unknown()) }),
  metadata: z.object({ is_visually_hidden_from_conversation: z.literal(false).nullish() }).nullish(),
});

const spokenAloud = z.object({ content_type: z.literal("audio_transcription"), text: z.string() });

/** Citations and widgets, which the page draws from marks in the text. */
const MARKS = /\ue200[^\ue200\ue201]*\ue201|[\ue200-\ue206]|【\d[^【】†]*†[^【】]*】/g;

export const chatgpt: Chat = {
  name: "ChatGPT",
  recognises: (row) => isObject(row.mapping) && ("current_node" in row || "conversation_id" in row),
  turnsOf(row) {
    const { data } = conversationSchema.safeParse(row);
    if (!data) throw new FactlineError("invalid_input", 'It is not a conversation with a "mapping" of messages.');
    const conversation = data.conversation_id ?? data.id;
    let time = 0;
    return shownBranch(data).flatMap(([id, node]): Turn[] => {
      const { data: message } = shownMessage.safeParse(node.message);
      if (!message) return [];
      // A reply can be stamped before its question.
      time = Math.max(time, message.create_time ?? data.create_time ?? 0);
      const parts = message.content.parts.map((part) => spokenAloud.safeParse(part).data?.text ?? part);
      const text = spokenText(parts, () => false).replace(MARKS, "");
      return [{ role: message.author.role, text, time: time || undefined, id, conversation }];
    });
  },
};

type Conversation = z.output<typeof conversationSchema>;
type Node = Conversation["mapping"][string];

/** An edit or a retry forks the conversation. Only the branch that the user kept was said. */
function shownBranch({ mapping, current_node }: Conversation): [string, Node][] {
  const nodes = new Map(Object.entries(mapping));
  const branch = new Map<string, Node>();
  let id = current_node !== undefined && nodes.has(current_node) ? current_node : [...nodes.keys()].at(-1);
  while (id !== undefined && !branch.has(id)) {
    const node = nodes.get(id);
    if (node) branch.set(id, node);
    id = node?.parent;
  }
  return [...branch].reverse();
}
