// npm run stress -- [--writes 10000] [--faults 50] [--seed 1] [--timeout 10000] [--no-full-disk]
import { parseArgs } from "node:util";
import { z } from "zod";
import { table } from "../../src/cli/table.js";
import { VIOLATIONS } from "./ledger.js";
import { stress } from "./stress.js";

const DETAILS_SHOWN = 20;

const text = { type: "string" } as const;
const count = z.coerce.number().int().min(0);
const options = z
  .object({
    writes: count.default(10_000),
    faults: count.default(50),
    seed: count.default(1),
    timeout: count.default(10_000),
    "no-full-disk": z.boolean().default(false),
  })
  .parse(
    parseArgs({
      options: { writes: text, faults: text, seed: text, timeout: text, "no-full-disk": { type: "boolean" } },
    }).values,
  );

const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interruption.abort());

const started = Date.now();
const seconds = (): number => Math.round((Date.now() - started) / 1000);
const { tallies, violations, unanswered, landed } = await stress({
  ...options,
  name: "stress",
  writers: 3,
  workers: 2,
  readers: 2,
  timeoutMs: options.timeout,
  fullDisk: !options["no-full-disk"],
  signal: interruption.signal,
  onFault: (fault, ledger) =>
    console.error(`${seconds()} s, ${ledger.total("writes")} writes, ${ledger.violations.length} violations: ${fault}`),
});

function print(title: string, counts: Record<string, number>): void {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const rows: [string, number][] = [...Object.entries(counts), ["total", total]];
  console.log(`\n${table(rows, { [title]: ([name]) => name, count: ([, count]) => count })}`);
}

print("acknowledged writes", tallies.writes);
print("checked reads", tallies.reads);
print("faults", tallies.faults);
print("calls that failed", tallies.failedCalls);
const found = Object.entries(VIOLATIONS).map(([name, words]) => [
  words,
  violations.filter(({ kind }) => kind === name).length,
]);
print("violations", Object.fromEntries(found));
console.log(
  `\n${unanswered} notes got no answer, and ${landed} of those had landed. Seed ${options.seed}, ${seconds()} s.`,
);
for (const { kind, detail } of violations.slice(0, DETAILS_SHOWN)) console.log(`${kind}: ${detail.slice(0, 600)}`);
process.exitCode = violations.length > 0 ? 1 : 0;
