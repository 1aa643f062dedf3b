import { uniqueBy } from "../../collections.js";
import { plainSentence } from "../../english/sentences.js";
import type { Bearing } from "../../graph/index.js";
import { EMBEDDED_READER } from "../../settings.js";
import { topicOf } from "../../timeline/index.js";
import type { Passage, Reader, Reading, ReadResult, Rejection } from "../reading.js";
import { type Scored, score } from "./model.js";
import { readingsOf } from "./readings.js";

/** Under this probability the reader abstains. docs/benchmarks.md gives the precision that it buys. */
const SURE = 0.7;
/** Above this, an abstention is listed in the receipt, and casts doubt on its slot. */
const WORTH_TELLING = 0.25;
const BEARS = 0.3;

/** The embedded reader: an encoder marks each value in the text, and says what it is a value of. */
export class EncoderReader implements Reader {
  readonly name = EMBEDDED_READER;

  async read({ sentences, before }: Passage, signal?: AbortSignal): Promise<ReadResult> {
    const texts = sentences.map(({ text }) => text);
    const scored = await score(plainSentence(before.at(-1) ?? "").trim(), texts.map(plainSentence), signal);
    const readings = scored.flatMap((one) => readingsIn(one, texts));
    const inputTokens = scored.reduce((total, { input }) => total + input.ids.length, 0);
    const unsure = readings.filter(({ certainty = 0 }) => certainty < SURE && certainty >= WORTH_TELLING);
    const bearings = [
      ...scored.flatMap((one) => bearingsIn(one, texts)),
      ...unsure.flatMap(({ sentence, topic }) => (topic ? { sentence, slot: topicOf(topic) } : [])),
    ];
    return {
      readings: readings.filter(({ certainty = 0 }) => certainty >= SURE),
      rejections: unsure.map(abstention),
      bearsOn: uniqueBy(bearings, ({ sentence, slot }) => `${slot}\n${sentence}`),
      usage: { calls: scored.length, inputTokens, outputTokens: 0 },
    };
  }
}

function readingsIn({ input, values }: Scored, texts: readonly string[]): Reading[] {
  return values().flatMap((value) => {
    const [first, last] = value.value;
    const within = input.sentences.find(({ span }) => span[0] <= first && last <= span[1]);
    return within ? readingsOf(value, input, texts[within.index] ?? "") : [];
  });
}

function bearingsIn({ input, bearing }: Scored, texts: readonly string[]): Bearing[] {
  return input.sentences.flatMap(({ index, span }) =>
    bearing(span).flatMap(({ kind: { slot }, probability }) =>
      slot && probability >= BEARS ? { sentence: texts[index] ?? "", slot } : [],
    ),
  );
}

function abstention({ subject, verb, object, topic, certainty = 0 }: Reading): Rejection {
  return {
    said: [subject, verb, object, topic && `(${topic})`].filter(Boolean).join(" "),
    reason: `the reader gave it a probability of only ${certainty.toFixed(2)}`,
  };
}
