import { z } from "zod";
import { hashOf } from "../../hash.js";
import { maybeList, maybeText } from "../chats/chat.js";
import { counted, remark, warning } from "../entry.js";
import type { JsonFormat } from "../json.js";
import { remembered } from "./memory.js";

const memoriesSchema = z.object({
  account_uuid: maybeText,
  conversations_memory: maybeText,
  project_memories: z.record(z.string(), maybeText).catch({}),
  memory_files: maybeList,
});

/** The `memories.json` of Claude.ai's export: a text on the user, and one on each project. A later export edits them. */
export const claudeMemories: JsonFormat = {
  recognises: (row) => "conversations_memory" in row || "project_memories" in row,
  async *read(rows, _file, options) {
    yield remark("What Claude.ai remembers.");
    for await (const row of rows()) {
      if (row.kind !== "row") {
        yield row;
        continue;
      }
      const { account_uuid, conversations_memory, project_memories, memory_files } = memoriesSchema.parse(row.cells);
      for (const [project, text] of [["", conversations_memory], ...Object.entries(project_memories)]) {
        const note = { ...remembered("Claude.ai memory", options), noteId: hashOf("Claude.ai", account_uuid, project) };
        if (text?.trim()) yield { kind: "note", line: row.line, note: { ...note, text: text.trim() } };
      }
      if (memory_files.length > 0) yield warning(`Left out: ${counted(memory_files.length, "memory file")}.`, row.line);
    }
  },
};
