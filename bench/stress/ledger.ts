import type { Note } from "./workload.js";

export const VIOLATIONS = {
  lost: "acknowledged writes lost",
  doubled: "writes doubled",
  partial: "writes that landed in part",
  torn: "reads that saw half a write",
  wrong: "answers that differ from the timeline function",
  unerased: "erased names that stayed",
  clock: "record times out of order",
  schema: "migrations that left another schema",
  hung: "calls that outlived their signal",
  crashed: "crashes and unexpected errors",
} as const;
export type Violation = keyof typeof VIOLATIONS;

/** `sent` means that no answer came, so either outcome is right. */
type Progress = "sent" | "acknowledged";

export interface Entry {
  readonly note: Note;
  write: Progress;
  retraction?: Progress;
}

type Tally = Record<string, number>;

/** What the run did and saw, kept where no fault can reach it. */
export class Ledger {
  readonly entries: Entry[] = [];
  readonly violations: { kind: Violation; detail: string }[] = [];
  readonly tallies = { writes: {} as Tally, reads: {} as Tally, faults: {} as Tally, failedCalls: {} as Tally };
  /** For each scope, the latest record time that has been acknowledged. */
  readonly clocks = new Map<string, string>();
  clockLagMs = 0;

  count(tally: keyof Ledger["tallies"], name: string): void {
    this.tallies[tally][name] = (this.tallies[tally][name] ?? 0) + 1;
  }

  total(tally: keyof Ledger["tallies"]): number {
    return Object.values(this.tallies[tally]).reduce((sum, count) => sum + count, 0);
  }

  violation(kind: Violation, detail: string): void {
    this.violations.push({ kind, detail });
  }
}
