import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { FACTS_PER_PERSON, factsOf } from "../speed/population.js";

/** A kind of file, and the flags that import it. */
export interface Sample {
  readonly file: string;
  readonly flags: readonly string[];
  /** There if models are to read it. */
  readonly env?: Readonly<Record<string, string>>;
  lines(rows: number): Iterable<string | Uint8Array>;
}

export const claims: Sample = {
  file: "claims.csv",
  flags: [],
  *lines(rows) {
    yield "id,subject,predicate,object,date\n";
    for (let row = 0; row < rows; row++) {
      const claim = factsOf(Math.floor(row / FACTS_PER_PERSON))[row % FACTS_PER_PERSON];
      yield `${[row, claim?.subject, claim?.predicate, claim?.object, claim?.eventTime].join(",")}\n`;
    }
  },
};

const TURNS_PER_SESSION = 100;
const TOOL_OUTPUT = "A line of a file that the agent read.\n".repeat(2000);

/** Like a real log, it is mostly the output of tools: 78 kB of it for each turn. */
export const agentLog: Sample = {
  file: "session.jsonl",
  flags: ["--no-wait"],
  *lines(rows) {
    for (let row = 0; row < rows; row++) {
      const sessionId = `session ${Math.floor(row / TURNS_PER_SESSION)}`;
      const timestamp = new Date(Date.UTC(2025, 0, 1, 0, row)).toISOString();
      const line = (uuid: string, content: unknown): string =>
        `${JSON.stringify({ type: "user", uuid, sessionId, timestamp, message: { role: "user", content } })}\n`;
      yield line(`turn ${row}`, `Service ${row} now runs on Host ${row % 50}. Please update the runbook.`);
      yield line(`tool ${row}`, [{ type: "tool_result", content: TOOL_OUTPUT }]);
    }
  },
};

export function write(sample: Sample, rows: number, path: string): Promise<void> {
  return pipeline(sample.lines(rows), createWriteStream(path));
}
