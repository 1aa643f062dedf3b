import { z } from "zod";
import type { Row, Rows } from "../json.js";

export interface Turn {
  role: "user" | "assistant";
  text: string;
  /**
   * The text as the first release read it, if that can differ. Ids are made from it, so that a file that was imported
   * then is not stored again. What makes it must never change.
   */
  idText?: string;
  /** As the file gives it. Left out, it is that of the turn before. */
  time?: unknown;
  /** The time of its conversation, for when no turn before it has one. */
  startTime?: unknown;
  id?: string;
  /** Left out, it is the last one named, or else the name of the file. */
  conversation?: string;
  title?: string;
  /** How many files and images came with it. */
  attachments?: number;
  /** It was edited, retried or rewound, and so was taken back. */
  isAbandoned?: boolean;
}

/** One program's record of its conversations. */
export interface Chat {
  name: string;
  /** Default: its name. */
  origin?: string;
  recognises(row: Row["cells"]): boolean;
  /**
   * What was said in a row: nothing for a tool's call or output, for reasoning, or for the program's own notes. `place`
   * names the row, for a conversation that has no id.
   */
  turnsOf(row: Row["cells"], place: string): Turn[];
  conversationOf?(row: Row["cells"]): string | undefined;
  /** For a log, in which only later rows show what was taken back. */
  outline?(rows: AsyncIterable<Row["cells"]>): Promise<Outline>;
}

export interface Outline {
  /** The rows that were taken back, counted from 0. */
  abandoned: ReadonlySet<number>;
  /** The "user" of the whole log is another agent. */
  isDelegated?: boolean;
}

export const role = z.enum(["user", "assistant"]);

/** These formats change often, so a field of another type than expected is taken as absent. */
export const maybeText = z.string().optional().catch(undefined);
export const maybeList = z.array(z.unknown()).catch([]);

const textBlock = z.object({ type: z.enum(["text", "input_text", "output_text"]), text: z.string() });

/** The text of a message's content. `typed` takes out of a block what the program wrote in the user's name. */
export function spokenText(content: unknown, typed = (text: string): string => text): string {
  return [content]
    .flat()
    .map((block) => typed((typeof block === "string" ? block : (textBlock.safeParse(block).data?.text ?? "")).trim()))
    .filter((text) => text !== "")
    .join("\n\n");
}

/** An edit or a retry forks a conversation. This is the branch that ends at `leaf`, from its start. */
export function branchTo(leaf: string | undefined, parents: ReadonlyMap<string, string | undefined>): string[] {
  const branch = new Set<string>();
  for (let id = leaf; id !== undefined && parents.has(id) && !branch.has(id); id = parents.get(id)) branch.add(id);
  return [...branch].reverse();
}

export async function* cellsIn(rows: Rows): AsyncGenerator<Row["cells"]> {
  for await (const row of rows) if (row.kind === "row") yield row.cells;
}
