import { Socket } from "node:net";
import { Session, Transaction } from "neo4j-driver";

export interface Cost {
  readonly dbHits: number;
  /** Received from the server. */
  readonly bytes: number;
}

interface Plan {
  dbHits: number;
  children: Plan[];
}

type Run = (query: string, ...rest: unknown[]) => Promise<{ summary: { profile: Plan | false } }>;

const hitsOf = (plan: Plan | false): number =>
  plan ? plan.children.reduce((sum, child) => sum + hitsOf(child), Number(plan.dbHits)) : 0;

/** Runs an operation twice: under PROFILE for its db hits, and without for its bytes, which the plans would swell. */
export async function costOf(operation: () => Promise<unknown>): Promise<Cost> {
  const cost = { dbHits: 0, bytes: 0 };
  const runners = [Session.prototype, Transaction.prototype] as unknown as { run: Run }[];
  const runs = runners.map(({ run }) => run);
  for (const [index, runner] of runners.entries()) {
    runner.run = function (query, ...rest) {
      const result = runs[index].call(this, `PROFILE ${query}`, ...rest);
      result.then(({ summary }) => (cost.dbHits += hitsOf(summary.profile))).catch(() => {});
      return result;
    };
  }
  await operation().finally(() => runners.map((runner, index) => Object.assign(runner, { run: runs[index] })));

  const { push } = Socket.prototype;
  Socket.prototype.push = function (chunk: Buffer | null) {
    cost.bytes += chunk?.length ?? 0;
    return push.call(this, chunk);
  };
  await operation().finally(() => Object.assign(Socket.prototype, { push }));
  return cost;
}
