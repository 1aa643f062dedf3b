// A process that uses factline as an application would, one call for each message from its parent.
import { match } from "ts-pattern";
import { type Assertion, Factline, FactlineError, type FactlineOptions, type NoteInput } from "../../src/index.js";

export type Call =
  | { verb: "open"; options: FactlineOptions }
  | { verb: "assert"; scope: string; claims: Assertion[] }
  | { verb: "remember"; scope: string; note: NoteInput }
  | { verb: "retract"; scope: string; noteId: string }
  | { verb: "erase"; scope: string; entity: string }
  | { verb: "current" | "history" | "trace"; scope: string; subject: string }
  | { verb: "work"; watch: boolean };

export interface Request {
  id: number;
  call: Call;
  timeoutMs: number;
  /** How far this machine's clock has stepped back. */
  clockLagMs: number;
}

export type Reply = { id: number } & ({ result: unknown } | { error: { code: string; message: string } });

let factline: Factline;
let clockLagMs = 0;

function perform(call: Call, signal: AbortSignal): Promise<unknown> {
  return match(call)
    .with({ verb: "open" }, async ({ options }) => {
      factline = await Factline.open({ ...options, signal, clock: () => new Date(Date.now() - clockLagMs) });
      return null;
    })
    .with({ verb: "assert" }, ({ scope, claims }) => factline.scope(scope).assert(claims, { signal }))
    .with({ verb: "remember" }, ({ scope, note }) => factline.scope(scope).remember(note, { signal }))
    .with({ verb: "retract" }, ({ scope, noteId }) => factline.scope(scope).retract({ noteId, signal }))
    .with({ verb: "erase" }, ({ scope, entity }) => factline.scope(scope).erase({ entity, signal }))
    .with({ verb: "current" }, { verb: "history" }, { verb: "trace" }, ({ verb, scope, subject }) =>
      factline.scope(scope)[verb]({ subject, signal }),
    )
    .with({ verb: "work" }, ({ watch }) => factline.work({ watch, retry: !watch, signal }))
    .exhaustive();
}

const reply = (message: Reply): void => void process.send?.(message);

process.on("message", async ({ id, call, timeoutMs, ...request }: Request) => {
  clockLagMs = request.clockLagMs;
  try {
    reply({ id, result: await perform(call, AbortSignal.timeout(timeoutMs)) });
  } catch (error) {
    reply({ id, error: { code: error instanceof FactlineError ? error.code : "untyped", message: String(error) } });
  }
});
process.on("disconnect", () => process.exit());
process.send?.("ready");
