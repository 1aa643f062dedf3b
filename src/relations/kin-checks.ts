import { unique } from "../collections.js";
import { claimsByObject, claimsBySubject } from "../graph/index.js";
import { isKnown, type Term } from "../timeline/index.js";
import type { Lineage, Link } from "./kin-rules.js";
import { Ties, type View } from "./ties.js";

/**
 * Drops the lineages that infer what the facts speak against: a third parent, a second mother or father, or a couple
 * where the notes tell of a partner, present or past. A parent's partner who is ruled out becomes a stepparent.
 */
export async function withoutRuledOut<Item extends Lineage>(view: View, lineages: readonly Item[]): Promise<Item[]> {
  const inferred = lineages.flatMap((lineage) => lineage.inferred);
  const parents = new Ties(view, { outgoing: [], incoming: ["parent_of"], withGenders: true });
  const children = new Ties(view, {
    outgoing: ["parent_of", "partner_of"],
    incoming: ["partner_of"],
    withGenders: true,
  });
  const parentages = inferred.flatMap((link) => parentageOf(link) ?? []);
  await parents.load(parentages.map(({ child }) => child));
  // This is only for the genders of those who would be one more parent.
  await children.load(parentages.filter(({ child }) => parents.of(child).length === 1).map(({ parent }) => parent));
  const spokenFor = await withPartnerClaims(view, inferred.flatMap(coupleOf));

  const isRuledOut = (link: Link): boolean => {
    const { parent, child } = parentageOf(link) ?? {};
    if (!parent || !child) return coupleOf(link).some(({ key }) => spokenFor.has(key));
    const known = parents.of(child).map(({ to }) => to);
    if (known.some(({ key }) => key === parent.key)) return false;
    const gender = children.genderOf(parent);
    return known.length > 1 || known.some((other) => gender && parents.genderOf(other) === gender);
  };
  return lineages.flatMap((lineage) => {
    const ruledOut = lineage.inferred.find(isRuledOut);
    if (!ruledOut) return [lineage];
    const { otherwise: step, from, to } = ruledOut;
    if (!step || lineage.inferred.length > 1) return [];
    return [{ ...lineage, links: lineage.links.with(-1, { step, from, to }), assumes: undefined }];
  });
}

function parentageOf({ step, from, to }: Link): { parent: Term; child: Term } | undefined {
  if (!from || !to) return undefined;
  if (step === "parent") return { parent: to, child: from };
  return step === "child" ? { parent: from, child: to } : undefined;
}

function coupleOf({ step, from, to }: Link): Term[] {
  return step === "partner" && from && to ? [from, to] : [];
}

/** Claims are read, and not facts, because "my ex-wife" leaves no fact. */
async function withPartnerClaims({ tx, knownAt }: View, people: readonly Term[]): Promise<Set<string>> {
  if (people.length === 0) return new Set();
  const naming = tx.naming(knownAt);
  const keys = unique(people.flatMap(({ key }) => naming.spellings(key)));
  const claims = [
    ...(await claimsBySubject(tx, keys, ["partner_of"])),
    ...(await claimsByObject(tx, keys, ["partner_of"])),
  ];
  const known = naming.apply(claims.filter((claim) => isKnown(claim, knownAt)));
  return new Set(known.flatMap(({ subject, object }) => (object ? [subject.key, object.key] : [subject.key])));
}
