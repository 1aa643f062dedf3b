import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { BackgroundWork } from "../agents/background-work.js";
import { PREFACE, questionOf } from "../agents/messages.js";
import { isOutage, messageOf } from "../errors.js";
import type { Factline } from "../index.js";
import { KeyedLimit } from "../keyed-limit.js";
import { writeJson } from "../local/json-file.js";
import { type Address, addressPath, type HookRequest, log } from "./files.js";
import { keep, storeKept } from "./kept-turns.js";

const IDLE_MS = 30 * 60_000;
const CHECK_MS = 1000;
/** How long the start of a conversation waits for the end of the last one to be read. */
const READING_MS = 5000;

/** Keeps the connection and the models warm between a coding agent's hooks. */
export class HookServer {
  readonly #background: BackgroundWork;
  readonly #storing = new KeyedLimit(1);
  /** The conversations that have had the profile. */
  readonly #begun = new Set<string>();
  #lastAsked = Date.now();

  constructor(private readonly factline: Factline) {
    this.#background = new BackgroundWork(factline, ({ message }) => log(message));
  }

  /** Until the signal, until it has been idle for long, until Neo4j is gone, or until `factline down` takes its file away. */
  async run(signal: AbortSignal): Promise<void> {
    const [path, secret] = [addressPath(), randomUUID()];
    const server = createServer({ allowHalfOpen: true }, (socket) => this.#serve(socket, secret));
    await once(server.listen(0, "127.0.0.1"), "listening");
    await writeJson<Address>(path, { port: (server.address() as AddressInfo).port, secret });
    try {
      while (!signal.aborted && existsSync(path) && Date.now() - this.#lastAsked < IDLE_MS) {
        await this.#storeKept();
        await sleep(CHECK_MS, undefined, { signal }).catch(() => {});
      }
    } finally {
      server.close();
      await rm(path, { force: true });
    }
  }

  async #serve(socket: Socket, secret: string): Promise<void> {
    socket.on("error", () => {});
    try {
      const asked: { secret: string; request: HookRequest } = JSON.parse(
        await readAll(socket.iterator({ destroyOnReturn: false })),
      );
      if (asked.secret !== secret) throw new Error("The hook server's secret is another.");
      this.#lastAsked = Date.now();
      const context = await this.#contextFor(asked.request);
      await keep(asked.request);
      socket.end(JSON.stringify({ context: context && `${PREFACE}\n${context}` }));
      await this.#storeKept().catch((error) => isOutage(error) || log(messageOf(error)));
    } catch (error) {
      socket.end(JSON.stringify({ error: messageOf(error) }));
    }
  }

  async #contextFor({ kind, scope, about, speaker, conversation, text, redact }: HookRequest): Promise<string> {
    if (kind === "reply") return "";
    const memory = this.factline.scope(scope, { about });
    const profile = !this.#begun.has(conversation);
    await this.#storeKept();
    if (kind === "start") {
      this.#background.start(scope);
      await Promise.race([this.#background.settled(), sleep(READING_MS, undefined, { ref: false })]);
    }
    const { context } = await (kind === "start"
      ? memory.profile({ speaker })
      : memory.recall(await questionOf([{ text }], redact), { speaker, profile }));
    this.#begun.add(conversation);
    return context;
  }

  #storeKept(): Promise<void> {
    return this.#storing.pass("", async () => {
      for (const scope of await storeKept(this.factline)) this.#background.start(scope);
    });
  }
}
