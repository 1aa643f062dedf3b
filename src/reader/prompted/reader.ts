import { z } from "zod";
import { ENTITY_KINDS, PREDICATE_NAMES } from "../../../predicates/index.js";
import { LIMITS } from "../../limits.js";
import type { Chat } from "../../models/chat.js";
import { STANCES, topicOf } from "../../timeline/index.js";
import { type Passage, type Reader, type Reading, type ReadResult, type Rejection, totalUsage } from "../reading.js";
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
  instead: z.boolean(),
  imagined: z.boolean(),
  when: z.string(),
  tense: z.enum(["past", "future", "none"]),
});
const unclearSchema = z.object({ sentence: z.number(), topic: z.string() });
const replySchema = z.object({
  claims: z.array(claimSchema).max(MAX_CLAIMS),
  unclear: z.array(unclearSchema).max(MAX_CLAIMS),
});

/** Claims are checked one by one, so that a bad one does not lose the good ones beside it. */
const anyClaims = z.object({ claims: z.array(z.unknown()), unclear: z.array(unclearSchema).catch([]) });
const acceptedClaim = claimSchema.partial({ instead: true, imagined: true, tense: true });

/** Prompts any capable chat model, once an episode. */
export class PromptedReader implements Reader {
  readonly name: string;

  constructor(private readonly chat: Chat) {
    this.name = chat.name;
  }

  async read(passage: Passage, signal?: AbortSignal): Promise<ReadResult> {
    if (passage.sentences.length === 0) return { readings: [], rejections: [], usage: totalUsage([]) };
    const messages = [
      { role: "system", content: INSTRUCTIONS },
      { role: "user", content: describePassage(passage, await passage.inUse()) },
    ];
    const { reply, usage } = await this.chat.structured(messages, replySchema, anyClaims, signal);
    const sentenceAt = (number: number): string => passage.sentences[number - 1]?.text ?? passage.text;

    const readings: Reading[] = [];
    const rejections: Rejection[] = [];
    for (const claim of reply.claims) {
      const { data, error } = acceptedClaim.safeParse(claim);
      if (error) {
        const reason = error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ");
        rejections.push({ said: JSON.stringify(claim), reason });
        continue;
      }
      const { sentence, predicate, object, topic, when, tense, ...rest } = data;
      const blanks = { object: object || null, topic: topic || null, when: when || null };
      const marked = tense === "none" ? undefined : tense;
      readings.push({
        ...rest,
        ...blanks,
        tense: marked,
        sawHeading: true,
        verb: predicate,
        sentence: sentenceAt(sentence),
      });
    }
    const bearsOn = reply.unclear
      .map(({ sentence, topic }) => ({ sentence: sentenceAt(sentence), slot: topicOf(topic) }))
      .filter(({ slot }) => slot !== "" && slot.length <= LIMITS.nameLength);
    return { readings, rejections, bearsOn, usage };
  }
}
