import { z } from "zod";
import { ENTITY_KINDS, PREDICATE_NAMES } from "../../../predicates/index.js";
import { sentencesOf } from "../../english/sentences.js";
import type { Chat } from "../../models/chat.js";
import { STANCES } from "../../timeline/index.js";
import type { Passage, Reader, Reading, ReadResult, Rejection } from "../reading.js";
import { describePassage, INSTRUCTIONS } from "./prompt.js";

const MAX_CLAIMS = 24;

const claimSchema = z.object({
  sentence: z.number(),
  subject: z.string(),
  subjectKind: z.enum([...ENTITY_KINDS, "Thing"]),
  predicate: z.enum([...PREDICATE_NAMES, "kin"], { error: (issue) => `"${issue.input}" is not one of the predicates` }),
  object: z.string(),
  objectKind: z.enum([...ENTITY_KINDS, "Thing", "Value"]),
  topic: z.string(),
  stance: z.enum(STANCES),
  hedged: z.boolean(),
  alongside: z.boolean(),
  when: z.string(),
});
const replySchema = z.object({ claims: z.array(claimSchema).max(MAX_CLAIMS) });

/** Claims are checked one by one, so that a bad one does not lose the good ones beside it. */
const anyClaims = z.object({ claims: z.array(z.unknown()) });

/** Prompts any capable chat model, once an episode. */
export class OpenReader implements Reader {
  readonly name: string;

  constructor(private readonly chat: Chat) {
    this.name = chat.name;
  }

  async read(passage: Passage, signal?: AbortSignal): Promise<ReadResult> {
    const sentences = sentencesOf(passage.text);
    const messages = [
      { role: "system", content: INSTRUCTIONS },
      { role: "user", content: describePassage(passage, sentences) },
    ];
    const { reply, usage } = await this.chat.structured(messages, replySchema, anyClaims, signal);

    const readings: Reading[] = [];
    const rejections: Rejection[] = [];
    for (const claim of reply.claims) {
      const { data, error } = claimSchema.safeParse(claim);
      if (error) {
        const reason = error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ");
        rejections.push({ said: JSON.stringify(claim), reason });
        continue;
      }
      const { sentence, predicate, object, topic, when, ...rest } = data;
      const blanks = { object: object || null, topic: topic || null, when: when || null };
      readings.push({ ...rest, ...blanks, verb: predicate, sentence: sentences[sentence - 1] ?? passage.text });
    }
    return { readings, rejections, usage };
  }
}
