import { setTimeout as sleep } from "node:timers/promises";
import { type Factline, FactlineError } from "../index.js";
import type { ModelNeed, Session } from "./session.js";
import { printable } from "./table.js";

export const SERVER_MODELS: readonly ModelNeed[] = ["reader", "embeddings", "answers"];
const RESTART_MS = 5000;

/** Reads the notes that were stored with `wait: false`, until the session ends. A failure must not end the server. */
export async function readQueuedNotes(session: Session, factline: Factline, scope?: string): Promise<void> {
  const { signal } = session;
  while (!signal.aborted) {
    try {
      await factline.work({
        watch: true,
        scope,
        signal,
        onReceipt: ({ noteId, error }) => error && session.warn(printable(`${noteId}: ${error.message}`)),
      });
    } catch (error) {
      if (!(error instanceof FactlineError)) throw error;
      session.warn(error.message);
      await sleep(RESTART_MS, undefined, { signal }).catch(() => {});
    }
  }
}
