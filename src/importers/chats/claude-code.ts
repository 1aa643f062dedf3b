import { z } from "zod";
import { type Chat, maybeText, role, spokenText } from "./chat.js";

const unset = z.literal(false).nullish();

const anyMessage = z.object({ type: role, message: z.object({ role }) });

/** In a side chain the "user" is the main agent, briefing another. */
const spokenMessage = z.object({
  type: role,
  message: z.object({ content: z.unknown().optional(), model: maybeText }),
  origin: z.object({ kind: z.literal("human") }).nullish(),
  isMeta: unset,
  isSidechain: unset,
  isCompactSummary: unset,
  isApiErrorMessage: unset,
  uuid: maybeText,
  sessionId: maybeText,
  timestamp: z.unknown().optional(),
});

const INJECTED =
  /^(<(command-|local-command-|bash-|ide_|task-notification|user-prompt-submit-hook)|\[Request interrupted by user|Caveat: The messages below were generated|This session is being continued from a previous conversation)/;

export const claudeCode: Chat = {
  name: "Claude Code",
  recognises: (row) =>
    anyMessage.safeParse(row).success || ("type" in row && ("parentUuid" in row || "leafUuid" in row)),
  turnsOf(row) {
    const { data } = spokenMessage.safeParse(row);
    if (!data || data.message.model === "<synthetic>") return [];
    const text = withoutReminders(
      spokenText(data.message.content, (text) => data.type === "user" && INJECTED.test(text)),
    );
    return [{ role: data.type, text, time: data.timestamp, id: data.uuid, conversation: data.sessionId }];
  },
};

function withoutReminders(text: string): string {
  const [before, ...reminded] = text.split("<system-reminder>");
  return [before, ...reminded.map((part) => part.split("</system-reminder>").at(-1))].join("");
}
