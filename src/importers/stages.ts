import type { CallOptions, Factline, Receipt } from "../index.js";

export interface ImportProgress {
  stage: "embedding" | "reading";
  done: number;
  total: number;
}

interface Listeners extends CallOptions {
  onProgress?: (progress: ImportProgress) => void;
  onReceipt: (receipt: Receipt, scope: string) => void;
  onWarning: (message: string) => void;
}

/** Embeds all that waits in these scopes, and only then reads it, so that one model is at work at a time. */
export async function embedThenRead(factline: Factline, scopes: readonly string[], given: Listeners): Promise<void> {
  const { signal, onProgress, onReceipt, onWarning } = given;
  const totals = { embedding: 0, reading: 0 };
  for (const scope of scopes) {
    const { awaitingEmbedding, notes } = await factline.scope(scope).status({ signal });
    totals.embedding += awaitingEmbedding;
    totals.reading += notes.pending + notes.failed;
  }
  const show = (stage: ImportProgress["stage"], done: number): void =>
    onProgress?.({ stage, done, total: Math.max(done, totals[stage]) });

  let [embedded, read] = [0, 0];
  show("embedding", 0);
  for (const scope of scopes) {
    const onEmbedded = (count: number): void => show("embedding", embedded + count);
    const report = await factline.work({ scope, signal, only: "embedding", onEmbedded });
    embedded += report.embedded;
    report.warnings.forEach(onWarning);
  }
  show("reading", 0);
  for (const scope of scopes) {
    await factline.work({
      ...{ scope, signal, only: "reading" },
      onReceipt(receipt) {
        onReceipt(receipt, scope);
        show("reading", ++read);
      },
    });
  }
}
