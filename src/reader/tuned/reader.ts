import { PREDICATES } from "../../../predicates/index.js";
import { spellingIn } from "../../english/grounding.js";
import { hasPronoun, opensWithPronoun } from "../../english/pronouns.js";
import { plainSentence, sentencesOf } from "../../english/sentences.js";
import type { OllamaModel } from "../../models/ollama.js";
import { type Passage, type Reader, type Reading, type ReadResult, type Rejection, totalUsage } from "../reading.js";
import { CLAIMS_PATTERN, parseClaimLine, SEPARATOR } from "./claim-lines.js";
import { promptTuned } from "./model.js";

/** factline's own 360M reader: one call a sentence. */
export class TunedReader implements Reader {
  readonly name: string;

  constructor(private readonly model: OllamaModel) {
    this.name = model.name;
  }

  async read({ sentences, before }: Passage, signal?: AbortSignal): Promise<ReadResult> {
    const earlier = before.flatMap(sentencesOf).map(plainSentence);
    const results: ReadResult[] = [];
    for (const { text } of sentences.filter(({ text }) => /\p{L}/u.test(text))) {
      const antecedent = hasPronoun(text, "personal", "plural", "impersonal")
        ? earlier.findLast((other) => !opensWithPronoun(other, "personal", "plural"))
        : undefined;
      results.push(await this.#readSentence(text, antecedent, signal));
      earlier.push(plainSentence(text));
    }
    return {
      readings: results.flatMap(({ readings }) => readings),
      rejections: results.flatMap(({ rejections }) => rejections),
      usage: totalUsage(results.map(({ usage }) => usage)),
    };
  }

  async #readSentence(sentence: string, antecedent: string | undefined, signal?: AbortSignal): Promise<ReadResult> {
    const input = ` ${antecedent ? `${antecedent} >> ` : ""}${plainSentence(sentence)}`;
    const reply = await promptTuned(this.model, input, CLAIMS_PATTERN, signal);
    const lines = reply.text === "none" ? [] : reply.text.split(SEPARATOR);

    const readings: Reading[] = [];
    const rejections: Rejection[] = [];
    let start = 0;
    for (const [index, line] of lines.entries()) {
      const isCut = reply.cutShort && index === lines.length - 1;
      const reading = isCut ? undefined : parseClaimLine(line, sentence);
      // A topic has many right spellings, so doubt about it is not doubt about the claim.
      const end = start + (line.includes(" # ") ? line.indexOf(" # ") : line.length);
      if (reading && antecedent && isCarriedOver(reading, antecedent))
        rejections.push({ said: line, reason: "it was read from the sentence before" });
      else if (reading) readings.push({ ...reading, certainty: reply.probabilityOf(start - 1, end) });
      else
        rejections.push({
          said: line,
          reason: isCut ? "the model's reply was cut short" : "it is not a well-formed claim",
        });
      start += line.length + SEPARATOR.length;
    }
    return { readings, rejections, usage: reply.usage };
  }
}

/** The sentence before is shown only for its names, but a small model sometimes reads a value out of it too. */
function isCarriedOver({ sentence, object, verb }: Reading, antecedent: string): boolean {
  if (!object || verb === "kin" || PREDICATES[verb].to === "Person") return false;
  if (spellingIn(sentence, object) || !spellingIn(antecedent, object)) return false;
  return !/\b(him|her|them|it|there)\b/i.test(sentence);
}
