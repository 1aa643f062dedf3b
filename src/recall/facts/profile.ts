import { compareText, groupBy, uniqueBy } from "../../collections.js";
import { selfOf } from "../../english/self.js";
import type { LoggedClaim, ScopeTransaction, StoredFact } from "../../graph/index.js";
import { pinnedClaims } from "../../graph/pins.js";
import { evidenceOn, type SpokenOf, slotKeyOf } from "../../graph/search/index.js";
import { isAbout, isSingleValued, spanOf } from "../../timeline/index.js";
import { TOKENS_PER_FACT } from "../context/tokens.js";
import { presentOf, standingOf, type TimeFrame, visibleFacts } from "../time-frame.js";
import { slotOf } from "./cues.js";

/** Forgetting one of these does harm, so they come first when the budget is short. */
const VITAL = ["instruction", "allergy"];

/**
 * The present facts of the core slots of the speaker and of the scope's `about`, and the pinned ones: as many as
 * `maxTokens` could hold, the most needed first. Each slot gets a place before any gets a second.
 */
export async function profileFacts(
  tx: ScopeTransaction,
  { speaker = null, maxTokens }: { speaker?: string | null; maxTokens: number },
  frame: TimeFrame,
): Promise<StoredFact[]> {
  const { about } = tx.settings;
  const subjects = uniqueBy(
    [speaker, null].map((voice) => tx.naming(frame.knownAt).entity(selfOf({ speaker: voice, about }))),
    ({ key }) => key,
  ).slice(0, about === null ? 1 : 2);
  const core = tx.slots.all.filter((slot) => slot.core);
  const slots = [...core.filter(({ name }) => VITAL.includes(name)), ...core].map(slotOf);
  // A pin has no record time, so under `knownAt` it would make the same read give two results.
  const pins = frame.knownAt === undefined ? tx.naming().apply(await pinnedClaims(tx)) : [];
  const beliefs = await evidenceOn(tx, presentOf(frame), [
    ...subjects.map(({ key }) => ({ key, slots, objects: [] })),
    ...pins.map((pin) => placeOf(tx, pin)),
  ]);

  const keys = slots.map(slotKeyOf);
  const rankOf = (fact: StoredFact): number | undefined => {
    if (pins.some((pin) => isPinnedBy(tx, pin, fact))) return -1;
    const [subject, slot] = [subjects.findIndex(({ key }) => isAbout(fact, key)), keys.indexOf(slotKeyOf(fact))];
    return subject < 0 || slot < 0 ? undefined : subject * keys.length + slot;
  };
  const ranked = visibleFacts(beliefs, { ...frame, period: null })
    .filter((fact) => standingOf(fact, frame) !== "past")
    .flatMap((fact) => [rankOf(fact) ?? []].flat().map((rank) => ({ fact, rank })))
    .sort((a, b) => b.fact.statedAt - a.fact.statedAt || compareText(a.fact.object.key, b.fact.object.key));
  return [...groupBy(ranked, ({ rank }) => rank).values()]
    .flatMap((slot) => slot.map((one, index) => ({ ...one, round: one.rank < 0 ? -1 : index })))
    .sort((a, b) => a.round - b.round || a.rank - b.rank)
    .slice(0, Math.ceil(maxTokens / TOKENS_PER_FACT))
    .map(({ fact }) => fact);
}

/** Where one value holds at a time, a pin is on the slot, so that the profile follows a change. */
export function isPinnedBy(tx: ScopeTransaction, pin: LoggedClaim, fact: StoredFact): boolean {
  const claim = spanOf(pin);
  if (claim.predicate !== fact.predicate || !isAbout(fact, claim.subject.key)) return false;
  return holdsOne(tx, claim) ? claim.topic === fact.topic : claim.object?.key === fact.object.key;
}

function placeOf(tx: ScopeTransaction, pin: LoggedClaim): SpokenOf {
  const claim = spanOf(pin);
  return holdsOne(tx, claim)
    ? { key: claim.subject.key, slots: [claim], objects: [] }
    : { key: claim.subject.key, slots: [], objects: claim.object ? [claim.object.key] : [] };
}

function holdsOne({ slots }: ScopeTransaction, claim: ReturnType<typeof spanOf>): boolean {
  return isSingleValued(claim) && !claim.alongside && slots.of(claim)?.values !== "many";
}
