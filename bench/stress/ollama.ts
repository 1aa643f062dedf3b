import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { match } from "ts-pattern";
import { LOOPBACK } from "../../src/local/server.js";
import { readingBy, wordVector } from "../../test/support/scripted.js";
import { SCRIPT } from "./workload.js";

export type Misbehaviour = "hang" | "fail" | "nonsense";

const NONSENSE = [
  chat("Sure! Somebody has moved."),
  chat('{"claims": [{"subject": "Ed', "length"),
  chat('{"type": "object", "properties": {}}'),
  "<html>Bad gateway</html>",
];

interface Body {
  input?: string[];
  messages?: { content: string }[];
}

/** A loopback stand-in for Ollama that reads the workload's notes without fault, until it is told to misbehave. */
export class FakeOllama {
  readonly #server = createServer((request, response) =>
    this.#answer(request, response).catch(() => response.destroy()),
  );
  #spell: { how: Misbehaviour; chatsLeft: number; victim: string | undefined; done: () => void } | undefined;

  /** A client adds `/` and its name to this address. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, LOOPBACK), "listening");
    return `http://${LOOPBACK}:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Resolves once `chats` readings have met it. Embeddings meet it too, until then. */
  misbehave(how: Misbehaviour, chats: number, victim?: string): Promise<void> {
    return new Promise((done) => {
      this.#spell = { how, chatsLeft: chats, victim, done };
    });
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, client, , route] = request.url?.split("/") ?? [];
    const { input = [], messages = [] } = (await json(request)) as Body;
    const send = (body: string, status = 200): void =>
      void response.writeHead(status, { "content-type": "application/json" }).end(`${body}\n`);
    const isChat = route === "chat";

    const spell = this.#spell;
    if (!spell || (spell.victim && (spell.victim !== client || !isChat))) {
      if (isChat) return send(chat(JSON.stringify(readingBy(SCRIPT)(messages.at(-1)?.content ?? ""))));
      return send(JSON.stringify({ embeddings: input.map((text) => wordVector(text)) }));
    }
    if (isChat && --spell.chatsLeft === 0) {
      this.#spell = undefined;
      spell.done();
    }
    match(spell.how)
      .with("hang", () => {})
      .with("fail", () => send('{"error": "llama runner process has terminated"}', 500))
      .with("nonsense", () =>
        send(isChat ? (NONSENSE[spell.chatsLeft % NONSENSE.length] ?? "") : '{"embeddings": [[]]}'),
      )
      .exhaustive();
  }
}

function chat(content: string, done_reason = "stop"): string {
  return JSON.stringify({ message: { role: "assistant", content }, done: true, done_reason });
}
