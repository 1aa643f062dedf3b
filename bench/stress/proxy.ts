import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { LOOPBACK } from "../../src/local/server.js";

/** Bolt's COMMIT message as one chunk: its length, a structure with no fields, its tag, and the end mark. */
const COMMIT = Buffer.from([0x00, 0x02, 0xb0, 0x12, 0x00, 0x00]);

export type Cut = "before it lands" | "after it lands";

/** Stands between clients and the run's own Neo4j, and can fall silent or cut a connection during a commit. */
export class BoltProxy {
  readonly #server = createServer({ noDelay: true }, (client) => this.#relay(client));
  readonly #sockets = new Set<Socket>();
  #armed: { cut: Cut; done: () => void } | undefined;
  #isSilent = false;

  /** `portOf` is asked for each connection, since a Neo4j that is started again may have another port. */
  constructor(private readonly portOf: () => number) {}

  async listen(): Promise<string> {
    await once(this.#server.listen(0, LOOPBACK), "listening");
    return `bolt://${LOOPBACK}:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Resolves when it has done so. Either way, the client never learns what became of its commit. */
  cutNextCommit(cut: Cut): Promise<void> {
    return new Promise((done) => {
      this.#armed = { cut, done };
    });
  }

  /** While it is silent it holds every byte back, and closes nothing. */
  setSilent(isSilent: boolean): void {
    this.#isSilent = isSilent;
    for (const socket of this.#sockets) isSilent ? socket.pause() : socket.resume();
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #relay(client: Socket): void {
    const server = connect({ host: LOOPBACK, port: this.portOf(), noDelay: true });
    const sever = (): void => {
      for (const socket of [client, server]) this.#sockets.delete(socket.destroy());
    };
    for (const socket of [client, server]) this.#sockets.add(socket.on("error", sever).on("close", sever));

    let isDoomed = false;
    server.on("data", (bytes) => (isDoomed ? sever() : client.write(bytes)));
    client.on("data", (bytes: Buffer) => {
      const armed = this.#armed;
      if (armed && bytes.includes(COMMIT)) {
        this.#armed = undefined;
        isDoomed = true;
        client.once("close", armed.done);
        if (armed.cut === "before it lands") return sever();
      }
      server.write(bytes);
    });
    if (this.#isSilent) client.pause();
  }
}
