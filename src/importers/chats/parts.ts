import { z } from "zod";

/** Gemini's parts have no type, and mark reasoning as a `thought`. */
const textPart = z.object({
  type: z.enum(["text", "input_text", "output_text"]).optional(),
  text: z.string(),
  thought: z.literal(false).nullish(),
});

/** The text of a message's content as model APIs give it, and how many of its parts are something else. */
export function partsOf(content: unknown): { text: string; others: number } {
  const texts = [content ?? []]
    .flat()
    .map((part) => (typeof part === "string" ? part : textPart.safeParse(part).data?.text)?.trim());
  return { text: texts.filter(Boolean).join("\n\n"), others: texts.filter((text) => text === undefined).length };
}
