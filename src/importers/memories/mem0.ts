import { z } from "zod";
import { hashOf } from "../../hash.js";
import { FactlineError, type NoteInput } from "../../index.js";
import { maybeText } from "../chats/chat.js";
import { columnsOf, listOf } from "../columns.js";
import { dateIn } from "../dates.js";
import { type Finding, problem, quoted, remark, warning } from "../entry.js";
import type { JsonFormat, Row, Rows } from "../json.js";
import type { ReadOptions } from "../options.js";
import { edgeNote, remembered } from "./memory.js";

const memorySchema = z.object({
  id: maybeText,
  memory: maybeText,
  /** OpenMemory's word for it. */
  content: maybeText,
  created_at: maybeText,
  updated_at: maybeText,
  createdAt: maybeText,
  updatedAt: maybeText,
  metadata: z.record(z.string(), z.unknown()).optional().catch(undefined),
});

const relationSchema = z.object({
  source: z.string(),
  relationship: z.string(),
  target: maybeText,
  destination: maybeText,
});

/** What Mem0's `get_all` returns, saved as JSON, and the backup of its OpenMemory. */
export const mem0: JsonFormat = {
  recognises: (row) =>
    (typeof row.memory === "string" && "id" in row) ||
    (typeof row.content === "string" && "state" in row && "app_id" in row && "archived_at" in row),
  async *read(rows, _file, options) {
    const users = await usersIn(rows());
    if (users.length > 1 && !options.columns?.scope) {
      const message = `It holds the memories of several users: ${listOf(users)}. Give --scope-column user_id.`;
      throw new FactlineError("invalid_input", message);
    }
    yield remark("Memories from Mem0.");
    let removed = 0;
    for await (const row of rows()) {
      if (row.kind !== "row") yield row;
      else if (row.cells.state === "deleted" || row.cells.state === "archived") removed++;
      else yield findingOf(row, users, options);
    }
    if (removed > 0) yield warning(`Left out: the deleted and archived memories, ${removed} in all.`);
  },
};

function findingOf({ cells, line }: Row, users: readonly string[], options: ReadOptions): Finding {
  const note = memoryOf(cells) ?? relationOf(cells, users);
  if (!note) return problem('It is neither a "memory" nor a relation.', line);
  const column = columnsOf(Object.keys(cells), options.columns).scope;
  const scope = options.columns?.scope && ((column && maybeText.parse(cells[column])) || undefined);
  if (options.columns?.scope && !scope) return problem(`scope: ${quoted(options.columns.scope)} is empty.`, line);
  return { kind: "note", line, scope, note: { ...remembered("Mem0", options), ...note } };
}

/** Mem0 rewrites a memory in place, so its text is as of its last update. */
function memoryOf(row: Row["cells"]): NoteInput | undefined {
  const { id, memory, content, metadata, ...times } = memorySchema.parse(row);
  const text = memory ?? content;
  const eventTime = dateIn(times.updated_at ?? times.updatedAt ?? times.created_at ?? times.createdAt);
  return text === undefined ? undefined : { text, eventTime, noteId: id, metadata };
}

/** Its graph writes names in lower case with underscores, and the user as `alice` or `user_id:_alice`. */
function relationOf(row: Row["cells"], users: readonly string[]): NoteInput | undefined {
  const { data } = relationSchema.safeParse(row);
  const target = data?.target ?? data?.destination;
  if (!data || target === undefined) return undefined;
  const nameOf = (name: string): string =>
    name.startsWith("user_id:") || users.some((user) => user.toLowerCase() === name) ? "I" : name.replaceAll("_", " ");
  const { source, relationship } = data;
  return { ...edgeNote(nameOf(source), relationship, nameOf(target)), noteId: hashOf(source, relationship, target) };
}

async function usersIn(rows: Rows): Promise<string[]> {
  const users = new Set<string>();
  for await (const row of rows) {
    const user = row.kind === "row" && (row.cells.user_id ?? row.cells.userId);
    if (typeof user === "string") users.add(user);
  }
  return [...users];
}
