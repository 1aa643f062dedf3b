import { FactlineError } from "../../index.js";
import { isObject, type Row } from "../json.js";
import type { Chat, Turn } from "./chat.js";
import { partsOf } from "./parts.js";

const USER = /^(user|human)$/i;
const ASSISTANT = /^(assistant|ai|model|gpt|bot)$/i;
const MACHINERY = /^(system|developer|tool|function)$/i;

/** A conversation in each row, as the requests of model APIs and fine-tuning sets have it. */
export const messageLists: Chat = {
  name: "a list of messages",
  origin: "chat",
  recognises: (row) => messagesIn(row)?.some((message) => USER.test(roleOf(message))) ?? false,
  turnsOf(row, place) {
    const messages = messagesIn(row);
    if (!messages) throw new FactlineError("invalid_input", 'It is not a conversation with a list of "messages".');
    const conversation = textOf(row.conversation_id ?? row.id ?? row.uuid) ?? place;
    return messages.flatMap((message, index): Turn[] => {
      const role = roleOf(message);
      if (MACHINERY.test(role)) return [];
      if (!USER.test(role) && !ASSISTANT.test(role))
        throw new FactlineError("invalid_input", `Message ${index + 1} is neither the user's nor the assistant's.`);
      const { text, others } = partsOf(message.content ?? message.parts ?? message.value ?? message.text);
      return [
        {
          ...{ role: USER.test(role) ? "user" : "assistant", text, conversation },
          ...{ time: timeOf(message), startTime: timeOf(row), title: textOf(row.title) },
          id: `${conversation} ${index}`,
          attachments: USER.test(role) ? others : 0,
        },
      ];
    });
  },
};

function messagesIn(row: Row["cells"]): Row["cells"][] | undefined {
  const list = row.messages ?? row.conversations ?? row.contents;
  return Array.isArray(list) && list.every(isObject) ? list : undefined;
}

function roleOf({ role, from, sender }: Row["cells"]): string {
  return textOf(role ?? from ?? sender) ?? "";
}

function timeOf({ timestamp, created_at, createdAt, date }: Row["cells"]): unknown {
  return timestamp ?? created_at ?? createdAt ?? date;
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}
