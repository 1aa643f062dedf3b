import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { messageOf } from "../errors.js";
import { type Factline, FactlineError } from "../index.js";
import { type AppOptions, createApp } from "./app.js";
import { errorBody } from "./errors.js";
import { checkAccess } from "./guards.js";

const GRACE_MS = 5000;
const IDLE_CHECK_MS = 50;

export interface ServerOptions extends Partial<AppOptions> {
  /** 0 takes any that is free. */
  port: number;
}

export interface RunningServer {
  url: string;
  /** Takes no more requests, and gives those under way a few seconds to finish before it aborts them. */
  close(): Promise<void>;
}

export async function startServer(
  factline: Factline,
  { port, host = "127.0.0.1", ...options }: ServerOptions,
): Promise<RunningServer> {
  await checkAccess({ host, ...options });
  const server = createServer(
    getRequestListener(createApp(factline, { host, ...options }).fetch, {
      overrideGlobalObjects: false,
      errorHandler: (error) => Response.json(errorBody("invalid_input", `${messageOf(error)}.`), { status: 400 }),
    }),
  );
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const message = `The server cannot listen: ${messageOf(cause)}. Choose another --port or --host.`;
    throw new FactlineError("setup_failed", message, { cause });
  }
  const { address, port: taken } = server.address() as AddressInfo;
  return { url: `http://${isIPv6(address) ? `[${address}]` : address}:${taken}`, close: () => close(server) };
}

async function close(server: Server): Promise<void> {
  // Node closes only the connections that are idle at this moment, and would keep the others alive.
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(deadline);
}
