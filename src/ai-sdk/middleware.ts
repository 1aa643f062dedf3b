import type { LanguageModelMiddleware } from "ai";
import { type Bound, bind, contextSchema } from "../agents/binding.js";
import type { Message } from "../agents/messages.js";
import { type Recalled, TurnMemory, type TurnOptions } from "../agents/turn-memory.js";
import { hashOf } from "../hash.js";
import type { Factline } from "../index.js";
import { parse } from "../scope/fields.js";

type Call = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
type Prompt = Call["prompt"];

/** Of turns whose reply never came. */
const MOST_OPEN = 200;

export type MemoryMiddlewareOptions = TurnOptions;

export interface MemoryMiddleware extends LanguageModelMiddleware {
  /** Resolves once the turns so far have been read. Await it before `factline.close()`. */
  settled(): Promise<void>;
}

/** For `wrapLanguageModel`. A call can give its scope and speaker as `providerOptions: { factline }`. */
export function memoryMiddleware(factline: Factline, options: MemoryMiddlewareOptions = {}): MemoryMiddleware {
  const memory = new TurnMemory(factline, options);
  /** A turn calls the model again for each tool step and each retry, and is recalled and stored at the first. */
  const open = new Map<string, Recalled>();
  const turns = new WeakMap<Call, { turn: Bound; key: string }>();

  async function begin(turn: Bound, key: string, { prompt, abortSignal }: Call): Promise<Recalled> {
    const said = saidIn(prompt);
    const recalled = await memory.recall(turn, said, abortSignal);
    if (prompt.at(-1)?.role === "user") await memory.heard(turn, said, abortSignal);
    open.set(key, recalled);
    for (const oldest of [...open.keys()].slice(0, -MOST_OPEN)) open.delete(oldest);
    return recalled;
  }

  async function end(call: Call, text: string, hasToolCalls: boolean): Promise<void> {
    const { turn, key = "" } = turns.get(call) ?? {};
    if (!turn) return;
    if (!hasToolCalls) open.delete(key);
    await memory.replied(turn, hasToolCalls ? [] : [{ text }], call.abortSignal);
  }

  return {
    specificationVersion: "v3",
    settled: () => memory.settled(),

    async transformParams({ params }) {
      const { factline: context = {}, ...providerOptions } = params.providerOptions ?? {};
      const turn = bind(factline, options, parse(contextSchema, context, "providerOptions.factline"));
      const asked = params.prompt.slice(0, params.prompt.findLastIndex(({ role }) => role === "user") + 1);
      const key = hashOf(turn.memory.scope, turn.speaker, turn.conversation, asked.map(textOf));
      const recalled = open.get(key) ?? (await begin(turn, key, params));
      const call = { ...params, providerOptions, prompt: withMemory(params.prompt, recalled) };
      turns.set(call, { turn, key });
      return call;
    },

    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      await end(params, textOf(result), result.content.some(isOwnToolCall));
      return result;
    },

    async wrapStream({ doStream, params }) {
      const { stream, ...rest } = await doStream();
      let [text, hasToolCalls] = ["", false];
      const listener = new TransformStream({
        transform(part, controller) {
          if (part.type === "text-start" && text !== "") text += "\n\n";
          if (part.type === "text-delta") text += part.delta;
          hasToolCalls ||= isOwnToolCall(part);
          controller.enqueue(part);
        },
        flush: () => end(params, text, hasToolCalls),
      });
      return { ...rest, stream: stream.pipeThrough(listener) };
    },
  };
}

/** One that the provider runs itself is answered in the same reply. */
function isOwnToolCall(part: { type: string; providerExecuted?: boolean }): boolean {
  return part.type === "tool-call" && !part.providerExecuted;
}

/** The user's last run of messages. */
function saidIn(prompt: Prompt): Message[] {
  const asked = prompt.slice(0, prompt.findLastIndex(({ role }) => role === "user") + 1);
  return asked.slice(asked.findLastIndex(({ role }) => role !== "user") + 1).map((one) => ({ text: textOf(one) }));
}

function textOf({ content }: { content: string | readonly { type: string; text?: string }[] }): string {
  if (typeof content === "string") return content;
  return content.flatMap(({ type, text }) => (type === "text" && text ? text : [])).join("\n\n");
}

/** What changes each turn goes with the last user message, so that all before it stays cached. */
function withMemory(prompt: Prompt, { standing, forTurn }: Recalled): Prompt {
  const last = prompt.findLast(({ role }) => role === "user");
  const messages = prompt.map((message): Prompt[number] =>
    forTurn && message === last && message.role === "user"
      ? { ...message, content: [{ type: "text", text: `${forTurn}\n\n` }, ...message.content] }
      : message,
  );
  const start = Math.max(
    0,
    prompt.findIndex(({ role }) => role !== "system"),
  );
  return standing ? messages.toSpliced(start, 0, { role: "system", content: standing }) : messages;
}
