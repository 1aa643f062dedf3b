import { randomUUID } from "node:crypto";
import { type Factline, FactlineError, type Memory, type NoteInput } from "../index.js";
import { splitAtProfile } from "../recall/context/compile.js";
import { momentOf, parse, time as timeSchema } from "../scope/fields.js";
import { BackgroundWork } from "./background-work.js";
import type { Binding, Bound } from "./binding.js";
import { localTimeOf } from "./local-time.js";
import { type Message, notesOf, PREFACE, questionOf } from "./messages.js";

const MOST_HELD = 1000;

export interface TurnOptions extends Binding {
  /** The budget for the profile and for what is recalled each turn. */
  maxTokens?: number;
  /** True also reads facts from the agent's replies, as inferences. By default they are only stored, for recall. */
  readReplies?: boolean;
  /** "continue" lets a run go on without its memory while Neo4j is down, and stores its turns when that is back. */
  onOutage?: "throw" | "continue";
  /** Told of an outage that was passed over, and of a stored turn that could not be read. Default: a process warning. */
  onError?: (error: Error) => void;
}

/** What to add to a prompt. `standing` changes only with the profile, so it can be cached with the prompt's start. */
export interface Recalled {
  standing: string;
  forTurn: string;
}

/** What a middleware does around each turn, whatever its framework. */
export class TurnMemory {
  readonly #background: BackgroundWork;
  readonly #onError: (error: Error) => void;
  /** The notes that an outage kept from being stored. */
  #held: { memory: Memory; note: NoteInput }[] = [];

  constructor(
    factline: Factline,
    private readonly options: TurnOptions,
  ) {
    this.#onError = options.onError ?? ((error) => process.emitWarning(error));
    this.#background = new BackgroundWork(factline, this.#onError);
  }

  async recall(turn: Bound, said: readonly Message[], signal?: AbortSignal): Promise<Recalled> {
    const { memory, speaker, redact } = turn;
    try {
      const options = { speaker, maxTokens: this.options.maxTokens, asOf: turn.time, signal };
      const { profile, rest } = splitAtProfile((await memory.recall(await questionOf(said, redact), options)).context);
      const who = speaker === undefined ? "" : `You are talking to ${JSON.stringify(speaker)}. `;
      return {
        standing: profile ? `${who}${PREFACE}\n${profile}` : who.trim(),
        forTurn: rest && `${PREFACE}\n${rest}`,
      };
    } catch (error) {
      this.#passOver(error);
      return { standing: "", forTurn: "" };
    }
  }

  /** Call it after `recall`, which would find the question itself, and before the model, which may fail. */
  heard(turn: Bound, said: readonly Message[], signal?: AbortSignal): Promise<void> {
    return this.#store(turn, said, { source: "user_statement", speaker: turn.speaker }, signal);
  }

  async replied(turn: Bound, reply: readonly Message[], signal?: AbortSignal): Promise<void> {
    const extract = this.options.readReplies ?? false;
    await this.#store(turn, reply, { source: "agent_inference", speaker: "assistant", extract }, signal);
    if (this.#held.length === 0) this.#background.start(turn.memory.scope);
  }

  settled(): Promise<void> {
    return this.#background.settled();
  }

  async #store(
    { memory, speaker, conversation = speaker ?? "chat", time, timeZone, redact }: Bound,
    messages: readonly Message[],
    voice: Pick<NoteInput, "source" | "speaker" | "extract">,
    signal?: AbortSignal,
  ): Promise<void> {
    const given = time === undefined ? undefined : parse(timeSchema, time, "time");
    const instant = given === undefined ? new Date() : new Date(momentOf(given).instant);
    const eventTime = timeZone === undefined ? given : localTimeOf(instant, timeZone);
    const own = messages.flatMap(notesOf).map(({ text, noteId = randomUUID() }) => ({
      memory,
      note: { text, noteId, conversation, eventTime, redact, wait: false, ...voice },
    }));
    const due = [...this.#held.splice(0), ...own];
    for (const [index, { memory: into, note }] of due.entries()) {
      try {
        await into.remember(note, { signal });
        if (into.scope !== memory.scope) this.#background.start(into.scope);
      } catch (error) {
        const left = due.slice(index).filter((one) => this.#mayPassOver(error) || !own.some((mine) => mine === one));
        const timed = left.map((one) => ({ ...one, note: { ...one.note, eventTime: one.note.eventTime ?? instant } }));
        this.#held = [...timed, ...this.#held].slice(-MOST_HELD);
        return this.#passOver(error);
      }
    }
  }

  #mayPassOver(error: unknown): error is FactlineError {
    return this.options.onOutage === "continue" && error instanceof FactlineError && error.code.startsWith("neo4j");
  }

  #passOver(error: unknown): void {
    if (!this.#mayPassOver(error)) throw error;
    this.#onError(error);
  }
}
