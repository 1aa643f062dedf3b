import { z } from "zod";
import { subjectHint } from "../correct/edit-input.js";
import { knownFact } from "../correct/retract.js";
import { FactlineError } from "../errors.js";
import type { ScopeTransaction, WriteTransaction } from "../graph/index.js";
import { pinnedClaims, setPinned } from "../graph/pins.js";
import type { ScopeContext } from "../scope/context.js";
import { type Fact, factOf } from "../scope/facts.js";
import { type CallOptions, name, parse } from "../scope/fields.js";
import { statusAt } from "../timeline/index.js";
import { maxTokens } from "./query.js";
import { type RecalledFact, recalledFactOf } from "./result.js";
import { frameAt } from "./time-frame.js";

const DEFAULT_TOKENS = 1000;

export const profileSchema = z.strictObject({
  speaker: name.optional().describe("Whose profile it is. Default: the scope's `about`, or the user."),
  maxTokens: maxTokens.describe("The context's budget. Default: 1,000."),
});
export const pinSchema = z.strictObject({
  factId: name.describe("The id of a current or planned fact."),
  subject: subjectHint,
});
export type ProfileOptions = z.input<typeof profileSchema>;
export type PinInput = z.input<typeof pinSchema>;

export interface Profile {
  /** For a model's prompt. It stays the same until a fact changes. Empty if there is nothing to say. */
  context: string;
  /** Those in the context, in its order. */
  facts: RecalledFact[];
}

export interface Pin {
  fact: Fact;
  pinned: boolean;
}

export interface Profiling {
  /** What an agent should always know: the core slots, the standing instructions and what is pinned. It calls no model. */
  profile(given?: ProfileOptions & CallOptions, options?: CallOptions): Promise<Profile>;
  /** Puts a fact in the profile. If another value takes its place, that one is in the profile. */
  pin(fact: PinInput & CallOptions, options?: CallOptions): Promise<Pin>;
  /** Takes the pin off. The fact of a core slot stays in the profile. */
  unpin(fact: PinInput & CallOptions, options?: CallOptions): Promise<Pin>;
}

export function profiling(context: ScopeContext): Profiling {
  const setting =
    (work: typeof pin): Profiling["pin"] =>
    async (given, options) => {
      const target = parse(pinSchema, given);
      return context.write((tx) => work(tx, target), given.signal ?? options?.signal);
    };
  return {
    async profile(given = {}, options) {
      const wanted = parse(profileSchema, given);
      return context.read((tx) => profile(tx, wanted), given.signal ?? options?.signal);
    },
    pin: setting(pin),
    unpin: setting(unpin),
  };
}

async function profile(
  tx: ScopeTransaction,
  { speaker, maxTokens = DEFAULT_TOKENS }: ProfileOptions,
): Promise<Profile> {
  const [{ profileFacts }, { report }, { compileProfile }] = await Promise.all([
    import("./facts/profile.js"),
    import("./facts/report.js"),
    import("./context/compile.js"),
  ]);
  const frame = frameAt(tx.now);
  const facts = await report(tx, await profileFacts(tx, { speaker, maxTokens }, frame), frame);
  const { context, profile } = compileProfile(facts, frame, maxTokens);
  return { context, facts: profile.map((fact) => recalledFactOf(fact, frame, [])) };
}

async function pin(tx: WriteTransaction, { factId, subject }: PinInput): Promise<Pin> {
  const fact = await knownFact(tx, factId, subject);
  if (fact.to <= tx.now) {
    const message = `The fact "${factId}" is ${statusAt(fact, tx.now)}, and the profile has only what holds or is planned.`;
    throw new FactlineError("invalid_input", message);
  }
  setPinned(tx, [fact.claimId], true);
  return { fact: factOf(fact, tx.now), pinned: true };
}

async function unpin(tx: WriteTransaction, { factId, subject }: PinInput): Promise<Pin> {
  const { isPinnedBy } = await import("./facts/profile.js");
  const fact = await knownFact(tx, factId, subject);
  const pins = tx.naming().apply(await pinnedClaims(tx));
  setPinned(
    tx,
    pins.flatMap((claim) => (isPinnedBy(tx, claim, fact) ? claim.id : [])),
    false,
  );
  return { fact: factOf(fact, tx.now), pinned: false };
}
