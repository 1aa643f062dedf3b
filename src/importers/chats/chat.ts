import { z } from "zod";

export interface Turn {
  role: "user" | "assistant";
  text: string;
  /** As the file gives it. */
  time?: unknown;
  id?: string;
  /** Left out, it is the last one named, or else the name of the file. */
  conversation?: string;
}

/** One program's record of its conversations. */
export interface Chat {
  name: string;
  recognises(row: Record<string, unknown>): boolean;
  /** What was said in a row: nothing for a tool's call or output, for reasoning, or for the program's own notes. */
  turnsOf(row: Record<string, unknown>): Turn[];
  conversationOf?(row: Record<string, unknown>): string | undefined;
}

export const role = z.enum(["user", "assistant"]);

/** These formats change often, so a field of another type than expected is taken as absent. */
export const maybeText = z.string().optional().catch(undefined);

const textBlock = z.object({ type: z.enum(["text", "input_text", "output_text"]), text: z.string() });

/** The text of a message's content, less the blocks that the program wrote in the user's name. */
export function spokenText(content: unknown, isInjected: (text: string) => boolean): string {
  return [content]
    .flat()
    .map((block) => (typeof block === "string" ? block : (textBlock.safeParse(block).data?.text ?? "")).trim())
    .filter((text) => text !== "" && !isInjected(text))
    .join("\n\n");
}
