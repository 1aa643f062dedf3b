import { existsSync, writeFileSync } from "node:fs";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { hashOf } from "../../src/hash.js";
import { readJsonLines } from "../support/rig.js";

/** A chat model whose replies are lines of a file, `{ id, reply }`. A prompt with no reply fails, and is kept to be written out. */
export class RepliesFromFile extends BaseChatModel {
  readonly model = "replies-from-file";
  readonly unanswered = new Map<string, { instructions: string; prompt: string }>();
  /** How many calls have had no reply. */
  misses = 0;
  readonly #replies: Map<string, unknown>;

  constructor(path: string) {
    super({});
    const lines = existsSync(path) ? readJsonLines<{ id: string; reply: unknown }>(path) : [];
    this.#replies = new Map(lines.map(({ id, reply }) => [id, reply]));
  }

  _llmType(): string {
    return this.model;
  }

  override bindTools(): this {
    return this;
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const texts = messages.map(({ text }) => text);
    const [instructions, prompt] = [texts.slice(0, -1).join("\n\n"), texts.at(-1) ?? ""];
    // A reading is known by its note alone, so that it also serves when the note is hidden among others.
    const id = hashOf(/^Note:\n.*/ms.exec(prompt)?.[0] ?? texts).slice(0, 8);
    const reply = this.#replies.get(id);
    if (reply === undefined) {
      this.misses++;
      this.unanswered.set(id, { instructions, prompt });
      throw new Error(`The file has no reply ${id}`);
    }
    const message = new AIMessage(
      typeof reply === "string" ? reply : { content: "", tool_calls: [{ id, name: "reply", args: reply as object }] },
    );
    return { generations: [{ text: message.text, message }] };
  }

  /** JSON Lines: `{ instructions }`, and after it each `{ id, prompt }` that they are for. */
  writePrompts(path: string): void {
    const prompts = [...this.unanswered];
    const lines = [...new Set(prompts.map(([, { instructions }]) => instructions))].flatMap((instructions) => [
      { instructions },
      ...prompts.filter(([, own]) => own.instructions === instructions).map(([id, { prompt }]) => ({ id, prompt })),
    ]);
    writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  }
}
