import { Embeddings } from "@langchain/core/embeddings";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { hashOf } from "../../src/hash.js";
import { parseClaimLine, SEPARATOR } from "../../src/reader/tuned/claim-lines.js";

/** What a model reads in each sentence, as claim lines: `Edda | located in | Vell @ last March`. */
export type Script = Record<string, string>;

/** A chat model that replies as told: with a tool call for an object, and with text for a string. */
export class ScriptedModel extends BaseChatModel {
  /** The last message of each call. */
  readonly prompts: string[] = [];

  constructor(
    public reply: (prompt: string) => unknown,
    readonly model = "scripted",
  ) {
    super({});
  }

  _llmType() {
    return "scripted";
  }

  bindTools() {
    return this;
  }

  async _generate(messages) {
    const prompt = messages.at(-1).text;
    this.prompts.push(prompt);
    const reply = await this.reply(prompt);
    const message = new AIMessage(
      typeof reply === "string" ? reply : { content: "", tool_calls: [{ id: "1", name: "reply", args: reply }] },
    );
    return { generations: [{ text: message.text, message }] };
  }
}

/** The reply that a model following `script` gives to the open reader's prompt. */
export function readingBy(script: Script) {
  return (prompt: string) => ({
    claims: [...prompt.slice(prompt.lastIndexOf("Note:\n")).matchAll(/^(\d+)\. (.*)$/gm)].flatMap(
      ([, number, sentence]) => (script[sentence]?.split(SEPARATOR) ?? []).map((line) => claimOf(line, Number(number))),
    ),
  });
}

export const scripted = (script: Script = {}, name?: string) => new ScriptedModel(readingBy(script), name);

function claimOf(line: string, sentence: number) {
  const reading = parseClaimLine(line, "");
  if (!reading) throw new Error(`The script's line "${line}" is not a claim line.`);
  const { verb, topic, when, object } = reading;
  return {
    ...reading,
    sentence,
    predicate: verb,
    topic: topic ?? "",
    when: when ?? "",
    subjectKind: "Thing",
    objectKind: verb === "has_attribute" && !/^\p{Lu}\D*$/u.test(object) ? "Value" : "Thing",
  };
}

/** Texts that share words get vectors that are close. */
export function wordVector(text: string, dimensions = 64): number[] {
  const vector = Array(dimensions).fill(0.001);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) {
    vector[Number.parseInt(hashOf(word).slice(0, 6), 16) % dimensions] += 1;
  }
  return vector;
}

export class WordEmbeddings extends Embeddings {
  constructor(
    readonly model = "words",
    readonly dimensions = 64,
  ) {
    super({});
  }

  async embedDocuments(texts: string[]) {
    return texts.map((text) => wordVector(text, this.dimensions));
  }

  async embedQuery(text: string) {
    return wordVector(text, this.dimensions);
  }
}

/** Gives one text a vector that is of no use. */
export class PickyEmbeddings extends WordEmbeddings {
  constructor(public refused?: string) {
    super();
  }

  override async embedDocuments(texts: string[]) {
    return texts.map((text) => (text === this.refused ? [Number.NaN] : wordVector(text, this.dimensions)));
  }
}
