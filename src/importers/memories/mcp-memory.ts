import { z } from "zod";
import { hashOf } from "../../hash.js";
import type { NoteInput } from "../../index.js";
import { problem, remark } from "../entry.js";
import type { JsonFormat } from "../json.js";
import { edgeNote, remembered } from "./memory.js";

const entitySchema = z.object({ name: z.string(), entityType: z.string(), observations: z.array(z.string()) });
const relationSchema = z.object({ from: z.string(), to: z.string(), relationType: z.string() });

/** The reference memory server of the Model Context Protocol: its `memory.jsonl`, or what `read_graph` returns. */
export const mcpMemory: JsonFormat = {
  recognises: (row) => ("entityType" in row && "observations" in row) || "relationType" in row,
  async *read(rows, _file, options) {
    yield remark("The MCP memory server's entities, relations and observations.");
    for await (const row of rows()) {
      if (row.kind !== "row") {
        yield row;
        continue;
      }
      const notes = notesOf(row.cells);
      if (!notes) yield problem("It is neither an entity with its observations nor a relation.", row.line);
      for (const note of notes ?? [])
        yield { kind: "note", line: row.line, note: { ...remembered("MCP memory", options), ...note } };
    }
  },
};

/** The server adds observations at the end. As notes of their own, the later ones can replace the earlier. */
function notesOf(row: unknown): NoteInput[] | undefined {
  const { data: relation } = relationSchema.safeParse(row);
  if (relation) {
    const { from, relationType, to } = relation;
    return [{ ...edgeNote(nameOf(from), relationType, nameOf(to)), noteId: hashOf(from, relationType, to) }];
  }
  const { data: entity } = entitySchema.safeParse(row);
  if (!entity) return undefined;
  const name = nameOf(entity.name);
  const observations = entity.observations
    .filter((observation) => observation.trim() !== "")
    .map((observation) => ({
      text: name === "I" ? observation.trim() : `${name}: ${observation.trim()}`,
      noteId: hashOf(entity.name, observation),
    }));
  if (name === "I") return observations;
  const kind = { text: `${name} (${entity.entityType})`, noteId: hashOf(entity.name), extract: false };
  return [kind, ...observations];
}

/** The server's manual calls the user `default_user`, and writes names as `John_Smith`. */
function nameOf(name: string): string {
  if (/^(default[_ ])?user$/i.test(name)) return "I";
  return /^\p{Lu}\p{Ll}/u.test(name) ? name.replaceAll("_", " ") : name;
}
