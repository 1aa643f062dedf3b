import { ProgressBar } from "../../src/cli/progress-bar.js";
import { sentencesOf } from "../../src/english/sentences.js";
import type { Factline, Memory, NoteInput, Receipt, ScopeOptions, StoredClaim } from "../../src/index.js";
import { totalUsage, type Usage } from "../../src/reader/reading.js";
import type { Half } from "../support/rig.js";

export interface Selection {
  data: string;
  half: Half;
  limit?: number;
}

export interface Findings {
  figures: Record<string, string>;
  details: object[];
}

/** One set's run: it hands out empty scopes, and counts what reading costs. */
export class Trial {
  readonly #bar = new ProgressBar();
  readonly #usages: Usage[] = [];
  #notes = 0;
  #sentences = 0;
  #failed = 0;

  constructor(
    private readonly factline: Factline,
    private readonly name: string,
  ) {}

  async emptyScope(id: string, options?: ScopeOptions): Promise<Memory> {
    const memory = this.factline.scope(`${this.name}/${id}`, options);
    await memory.drop();
    return memory;
  }

  async read(memory: Memory, note: NoteInput): Promise<Receipt> {
    const receipt = await memory.remember(note);
    if (receipt.error?.code === "model_unavailable") throw new Error(receipt.error.message);
    this.#sentences += sentencesOf(note.text).length;
    if (receipt.usage) this.#usages.push(receipt.usage);
    if (receipt.state === "failed") this.#failed++;
    this.#bar.show(`Notes of ${this.name} read`, ++this.#notes);
    return receipt;
  }

  end(): void {
    this.#bar.stop();
  }

  costs(): Record<string, string> {
    const { calls, inputTokens, outputTokens } = totalUsage(this.#usages);
    const each = (total: number, digits: number): string => (total / this.#notes).toFixed(digits);
    return {
      "notes, and how many failed": `${this.#notes}, ${this.#failed}`,
      "model calls a sentence": (calls / this.#sentences).toFixed(2),
      "tokens a note, in and out": `${each(inputTokens, 0)}, ${each(outputTokens, 0)}`,
    };
  }
}

export function storedClaims({ claims }: Receipt): StoredClaim[] {
  return claims.filter((claim) => claim.outcome !== "rejected");
}
