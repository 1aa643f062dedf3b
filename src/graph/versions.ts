import { ENTITY_KINDS, PREDICATE_NAMES, PREDICATES, type Predicate } from "../../predicates/index.js";
import { compareText } from "../collections.js";
import type { Belief, Instant, Term } from "../timeline/index.js";
import { edgeOf, type Version } from "./belief-rows.js";
import type { Parameters } from "./connection.js";
import { cypher, PAST_BELIEF } from "./cypher.js";
import { edgeQuery, type Part } from "./parts.js";
import type { ScopeTransaction, WriteTransaction } from "./scope.js";
import { optionalDatetime, plain } from "./values.js";

/** A belief, with the stretch of record time in which it was held. */
export type BeliefVersion = Belief & Version & { readonly recordedUntil: Instant | null };

/** An edge as it is in the database, whoever wrote it. */
export interface Edge {
  readonly type: string;
  readonly subjectKey: string;
  readonly object: Term;
  readonly valueId: string | null;
  readonly properties: Parameters;
}

export interface Discrepancy {
  readonly missing: readonly Edge[];
  readonly unfounded: readonly (Edge & { readonly element: string })[];
  /** The ids of the unfounded beliefs that have no version left. */
  readonly lostIds: readonly string[];
}

/** The labels that a claim gives to its ends. */
export const LABELS = Object.fromEntries(
  PREDICATE_NAMES.map((name) => {
    const labelsOf = (kind: string): string[] => ENTITY_KINDS.filter((label) => label === kind);
    return [name, { subject: labelsOf(PREDICATES[name].from), object: labelsOf(PREDICATES[name].to) }];
  }),
) as Record<Predicate, { subject: string[]; object: string[] }>;

/** Every key that a belief does or should start from, in order. */
export async function subjectKeys(tx: ScopeTransaction): Promise<string[]> {
  return (await tx.run<{ key: string }>(cypher("subject-keys"))).map(({ key }) => key).sort(compareText);
}

/** Compares the part's edges with the versions that they should be. */
export async function discrepancyOf(
  tx: ScopeTransaction,
  part: Part,
  versions: readonly BeliefVersion[],
): Promise<Discrepancy> {
  const stored = await tx.run<Discrepancy["unfounded"][number]>(...edgeQuery("edges-of", part));
  const expected = edgesOf(tx.scope, versions);
  const unmatched = new Map(expected.map((edge) => [fingerprintOf(edge), edge]));
  const unfounded = stored.filter((edge) => !unmatched.delete(fingerprintOf(edge)));
  const ids = new Set(versions.map(({ id }) => id));
  const lostIds = unfounded.map(({ properties }) => String(properties.id)).filter((id) => !ids.has(id));
  return { missing: [...unmatched.values()], unfounded, lostIds };
}

/** Unlike a revision, this rewrites the past: it leaves no record of what the edges were. */
export async function mend(tx: WriteTransaction, { missing, unfounded, lostIds }: Discrepancy): Promise<void> {
  if (unfounded.length > 0)
    await tx.write(cypher("delete-edges"), { elements: unfounded.map(({ element }) => element) });
  if (lostIds.length > 0) await tx.write(cypher("delete-usage"), { ids: lostIds });
  if (missing.length > 0) await tx.write(cypher("add-edges"), { edges: missing });
}

/** Puts back any entity, label or `MENTIONS` edge that the part's claims call for. */
export async function linkMentions(tx: WriteTransaction, part: Part): Promise<void> {
  await tx.write(cypher("link-mentions"), { part, labels: LABELS });
}

function edgesOf(scope: string, versions: readonly BeliefVersion[]): Edge[] {
  const values = new Map<string, Term>();
  return versions
    .toSorted((a, b) => a.recordedAt - b.recordedAt || a.from - b.from)
    .map((version) => {
      const edge = edgeOf(scope, version, version) as unknown as Edge;
      // A value is spelled as it first was.
      const object = (edge.valueId && values.get(edge.valueId)) || edge.object;
      if (edge.valueId) values.set(edge.valueId, object);
      return {
        ...edge,
        object,
        subjectName: version.subject.name,
        type: version.recordedUntil === null ? edge.type : PAST_BELIEF,
        properties: { ...edge.properties, recordedUntil: optionalDatetime(version.recordedUntil) },
      };
    });
}

function fingerprintOf({ type, subjectKey, object, valueId, properties }: Edge): string {
  const given = Object.entries(plain(properties) as Parameters)
    .filter(([, value]) => value !== null && value !== undefined)
    .sort(([a], [b]) => compareText(a, b));
  return JSON.stringify([type, subjectKey, object.key, valueId && [valueId, object.name], given]);
}
