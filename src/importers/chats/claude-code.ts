import { z } from "zod";
import type { Row } from "../json.js";
import { type Chat, maybeText, type Outline, role, spokenText, type Turn } from "./chat.js";

const unset = z.literal(false).nullish();
const byHuman = z.object({ kind: z.literal("human") }).nullish();

const anyMessage = z.object({ type: role, message: z.object({ role }) });
const links = z.object({ uuid: z.string(), parentUuid: maybeText, logicalParentUuid: maybeText, sessionId: maybeText });

/** In a side chain the "user" is the main agent, briefing another. */
const inMainChain = z.object({
  isMeta: unset,
  isSidechain: unset,
  uuid: maybeText,
  sessionId: maybeText,
  timestamp: z.unknown().optional(),
});

const spokenMessage = inMainChain.extend({
  type: role,
  message: z.object({ content: z.unknown().optional(), model: maybeText }),
  origin: byHuman,
  isCompactSummary: unset,
  isApiErrorMessage: unset,
});

/** What the user types while the agent works is logged as an attachment. So are notices of tasks and of other agents. */
const queuedMessage = inMainChain.extend({
  type: z.literal("attachment"),
  attachment: z.object({
    type: z.literal("queued_command"),
    commandMode: z.literal("prompt").nullish(),
    origin: byHuman,
    isMeta: unset,
    prompt: z.unknown(),
    timestamp: z.unknown().optional(),
  }),
});

const INJECTED =
  /^(<(command-|local-command-|bash-|ide_|task-notification|user-prompt-submit-hook)|\[Request interrupted by user|Caveat: The messages below were generated|This session is being continued from a previous conversation)/;

export const claudeCode: Chat = {
  name: "Claude Code",
  recognises: (row) =>
    anyMessage.safeParse(row).success ||
    ("type" in row && ("parentUuid" in row || "leafUuid" in row)) ||
    row.type === "queue-operation" ||
    row.type === "file-history-snapshot",
  turnsOf,
  outline,
};

function turnsOf(row: Row["cells"]): Turn[] {
  const typed = (text: string): string => (INJECTED.test(text) ? "" : text);
  if (row.type === "attachment") {
    const { data } = queuedMessage.safeParse(row);
    if (!data) return [];
    const text = withoutReminders(spokenText(data.attachment.prompt, typed));
    const time = data.timestamp ?? data.attachment.timestamp;
    return [{ role: "user", text, time, id: data.uuid, conversation: data.sessionId }];
  }
  const { data } = spokenMessage.safeParse(row);
  if (!data || data.message.model === "<synthetic>") return [];
  const text = withoutReminders(spokenText(data.message.content, data.type === "user" ? typed : undefined));
  return [{ role: data.type, text, time: data.timestamp, id: data.uuid, conversation: data.sessionId }];
}

function withoutReminders(text: string): string {
  const [before, ...reminded] = text.split("<system-reminder>");
  return [before, ...reminded.map((part) => part.split("</system-reminder>").at(-1))].join("");
}

interface LoggedTurn {
  readonly row: number;
  readonly isPrompt: boolean;
  /** The turn that it follows or, for a first one, where its chain of rows starts. */
  readonly after: LoggedTurn | string;
  /** The row of the last turn that follows from it. */
  lastRow: number;
}

/**
 * A rewind leaves two prompts that follow one turn, and the one whose branch went on longest was kept. Rows fork for
 * other reasons too, such as tools that run at once, so the chain of the last row alone would lose turns.
 */
async function outline(rows: AsyncIterable<Row["cells"]>): Promise<Outline> {
  const turns: LoggedTurn[] = [];
  const latestTurnAt = new Map<string, LoggedTurn | string>();
  let row = -1;
  for await (const cells of rows) {
    row++;
    const { data } = links.safeParse(cells);
    if (!data || latestTurnAt.has(data.uuid)) continue;
    const parent = data.parentUuid ?? data.logicalParentUuid;
    const isSpoken = turnsOf(cells).some(({ text }) => text.trim() !== "");
    const start = cells.type === "user" ? `start of ${data.sessionId}` : data.uuid;
    const after = parent === undefined ? start : (latestTurnAt.get(parent) ?? data.uuid);
    const turn = { row, isPrompt: cells.type === "user", after, lastRow: row };
    latestTurnAt.set(data.uuid, isSpoken ? turn : after);
    if (isSpoken) turns.push(turn);
  }

  const longest = new Map<LoggedTurn | string, number>();
  for (const { after, isPrompt, lastRow } of turns.toReversed()) {
    if (typeof after !== "string") after.lastRow = Math.max(after.lastRow, lastRow);
    if (isPrompt) longest.set(after, Math.max(longest.get(after) ?? 0, lastRow));
  }
  const abandoned = new Set<number>();
  for (const { row, after, isPrompt, lastRow } of turns) {
    // In a log whose rows name no parents, every prompt is a first one with nothing after it.
    const isRewound = isPrompt && lastRow !== longest.get(after) && (typeof after !== "string" || lastRow > row);
    if (isRewound || (typeof after !== "string" && abandoned.has(after.row))) abandoned.add(row);
  }
  return { abandoned };
}
