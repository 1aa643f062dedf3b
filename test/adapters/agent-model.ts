import { randomUUID } from "node:crypto";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";

/** The model that drives an agent. `reply` gives text, or a tool call as `{ name, args }`. */
export class AgentModel extends BaseChatModel {
  readonly calls: BaseMessage[][] = [];

  constructor(private readonly reply: (last: BaseMessage) => unknown = () => "Noted.") {
    super({});
  }

  /** What the latest call had as its system message. */
  get system() {
    return this.calls.at(-1).find(({ type }) => type === "system")?.text ?? "";
  }

  /** What the latest call had as its last user message. */
  get asked() {
    return this.calls.at(-1).findLast(({ type }) => type === "human").text;
  }

  _llmType() {
    return "agent";
  }

  /** As a provider's class does, so that a schema that cannot be sent fails here too. */
  bindTools(tools) {
    for (const tool of tools) convertToOpenAITool(tool);
    return this;
  }

  async _generate(messages) {
    this.calls.push(messages);
    const reply = await this.reply(messages.at(-1));
    const message = new AIMessage(
      typeof reply === "string" ? reply : { content: "", tool_calls: [{ id: randomUUID(), ...reply }] },
    );
    return { generations: [{ text: message.text, message }] };
  }
}

/** Makes the tool call that the user's message spells out in JSON, and then says that it is done. */
export const obedient = () =>
  new AgentModel((last) => (ToolMessage.isInstance(last) ? "Done." : JSON.parse(last.text)));
