import { AIMessage, type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { type AgentMiddleware, createMiddleware, type Runtime } from "langchain";
import { z } from "zod";
import { type Bound, bind, contextSchema, type MemoryContext } from "../agents/binding.js";
import type { Message } from "../agents/messages.js";
import { TurnMemory, type TurnOptions } from "../agents/turn-memory.js";
import type { Factline } from "../index.js";

const NOTHING = { standing: "", forTurn: "" };
/** The underscore keeps it out of the agent's input and output. */
const stateSchema = z.object({ _memory: z.object({ standing: z.string(), forTurn: z.string() }).default(NOTHING) });

export type MemoryMiddlewareOptions = TurnOptions;

export interface MemoryMiddleware extends AgentMiddleware<typeof stateSchema, typeof contextSchema, MemoryContext> {
  /** Resolves once the turns so far have been read. Await it before `factline.close()`. */
  settled(): Promise<void>;
}

/** Recalls before each turn, stores what the user and the agent said, and reads it once the reply is out. */
export function memoryMiddleware(factline: Factline, options: MemoryMiddlewareOptions = {}): MemoryMiddleware {
  const memory = new TurnMemory(factline, options);
  const turnOf = ({ context, configurable }: Runtime<MemoryContext>): Bound =>
    bind(factline, options, { ...context, conversation: context?.conversation ?? configurable?.thread_id?.toString() });

  const middleware = createMiddleware({
    name: "FactlineMemory",
    stateSchema,
    contextSchema,

    async beforeAgent({ messages }, runtime) {
      const [turn, said] = [turnOf(runtime), lastRun(messages).filter(isFromUser).map(messageOf)];
      const _memory = await memory.recall(turn, said, runtime.signal);
      await memory.heard(turn, said, runtime.signal);
      return { _memory };
    },

    wrapModelCall(request, handler) {
      const { standing, forTurn } = request.state._memory ?? NOTHING;
      const last = request.messages.findLast((message) => HumanMessage.isInstance(message));
      const messages = request.messages.map((message) => (message === last ? withContext(last, forTurn) : message));
      const [first, ...rest] = messages;
      // Gemini takes one system message, so one that came with the input is added to.
      if (request.systemMessage.text === "" && SystemMessage.isInstance(first))
        return handler({ ...request, messages: [extended(first, standing), ...rest] });
      return handler({ ...request, messages, systemMessage: extended(request.systemMessage, standing) });
    },

    async afterAgent({ messages }, runtime) {
      const reply = messages.slice(-1).filter((message) => AIMessage.isInstance(message));
      await memory.replied(turnOf(runtime), reply.map(messageOf), runtime.signal);
      // Or a checkpoint would carry it into the next turn.
      return { _memory: NOTHING };
    },
  });
  return Object.assign(middleware, { settled: () => memory.settled() });
}

function extended(system: SystemMessage, text: string): SystemMessage {
  return text ? system.concat(system.text === "" ? text : `\n\n${text}`) : system;
}

/** Only the model sees it. All that comes before this message stays as it was, and so stays cached. */
function withContext(message: HumanMessage, text: string): HumanMessage {
  if (!text) return message;
  const { content, id, name, additional_kwargs } = message;
  const whole =
    typeof content === "string" ? `${text}\n\n${content}` : [{ type: "text", text: `${text}\n\n` }, ...content];
  return new HumanMessage({ content: whole, id, name, additional_kwargs });
}

function messageOf({ id, contentBlocks }: BaseMessage): Message {
  return { id, text: contentBlocks.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n\n") };
}

/** What has been said since the agent last spoke. Earlier messages were stored in their own turns. */
function lastRun(messages: readonly BaseMessage[]): BaseMessage[] {
  return messages.slice(messages.findLastIndex((message) => AIMessage.isInstance(message)) + 1);
}

/** LangChain's own middleware marks the messages that it writes in the user's role, such as a model's summary. */
function isFromUser(message: BaseMessage): boolean {
  return HumanMessage.isInstance(message) && message.additional_kwargs.lc_source === undefined;
}
