import { takesTopic } from "../../english/slots.js";
import { slotsAskedBy } from "../encoder/asked.js";
import type { QuestionReader } from "./query.js";

const LIKELY = 0.3;

/** The embedded reader writes no query. It says which slots a question asks for. */
export const encoderQuestionReader: QuestionReader = {
  async read(question, signal) {
    const slots = (await slotsAskedBy(question, signal)).flatMap(({ verb, slot, probability }) => {
      if (probability < LIKELY || verb === "kin" || (takesTopic(verb) && slot === null)) return [];
      return { verb, inverse: false, topic: takesTopic(verb) ? slot : null, object: null };
    });
    return { slots };
  },
};
