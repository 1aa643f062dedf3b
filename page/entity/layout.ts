import { groupBy, unique, uniqueBy } from "../../src/collections.js";
import type { Fact } from "../../src/index.js";
import { idOf, type Named, objectOf, seenFrom, subjectOf, withKey } from "../words/facts.js";

interface Node {
  entity: Named;
  label: string;
  width: number;
  x: number;
  y: number;
}

interface Edge {
  from: Named;
  to: Named;
  label: string;
  kind: "tie" | "parent" | "sibling" | "partner";
}

export interface Drawing {
  /** The first is the entity itself. */
  nodes: Node[];
  edges: Edge[];
  /** How many neighbours there was no room for. */
  left: number;
}

const LONGEST_LABEL = 20;
const LETTER_PIXELS = 6.7;
const GENERATION_PIXELS = 92;
const GAP_PIXELS = 60;
const RING = { across: 250, down: 130, poles: 1.12, margin: 82, roomyFrom: 560 };
/** Places on the right of the ring, each with its mirror on the left, at which no label covers another. */
const PLACES = {
  tight: [
    [1, -0.8],
    [1, 0.8],
  ],
  roomy: [
    [0.72, -0.7],
    [0.72, 0.7],
    [1, -0.25],
    [1, 0.25],
  ],
} as const;

const shortened = (text: string): string =>
  [...text].length > LONGEST_LABEL ? `${[...text].slice(0, LONGEST_LABEL - 1).join("")}…` : text;

function nodeOf(entity: Named, x: number, y: number): Node {
  const label = shortened(withKey(entity));
  return { entity, label, width: label.length * LETTER_PIXELS + 24, x, y };
}

/** The entity in the middle, and those that it is tied to in a ring. */
export function neighbours(entity: Named, facts: readonly Fact[], width: number): Drawing {
  const ties = facts.filter(({ objectKind }) => objectKind === "entity").map((fact) => seenFrom(entity, fact));
  const all = [...groupBy(ties, ({ other }) => idOf(other))].flatMap(([id, own]) => (id === idOf(entity) ? [] : [own]));
  const pairs = PLACES[width < RING.roomyFrom ? "tight" : "roomy"].slice(0, Math.floor(all.length / 2));
  const places = [
    ...pairs.flatMap(([x, y]) => [
      { x: -x, y },
      { x, y },
    ]),
    { x: 0, y: all.length === 3 ? 0.7 : RING.poles },
    { x: 0, y: -RING.poles },
  ];
  const across = Math.min(width / 2 - RING.margin, RING.across);
  const ring = places.flatMap((place, index) => (all[index] ? [{ ...place, ties: all[index] }] : []));
  return {
    nodes: [nodeOf(entity, 0, 0), ...ring.map(({ ties, x, y }) => nodeOf(ties[0].other, x * across, y * RING.down))],
    edges: ring.map(({ ties }) => ({
      from: entity,
      to: ties[0].other,
      label: shortened(unique(ties.map(({ slot }) => slot)).join(", ")),
      kind: "tie",
    })),
    left: all.length - ring.length,
  };
}

/** A row for each generation, with partners side by side and children under their parents. */
export function family(entity: Named, facts: readonly Fact[]): Drawing {
  const ties = facts.map((fact): Edge => {
    const kind = fact.predicate === "parent_of" ? "parent" : fact.predicate === "partner_of" ? "partner" : "sibling";
    return { from: subjectOf(fact), to: objectOf(fact), kind, label: kind === "parent" ? "" : kind };
  });
  const across = (person: Named, kind: Edge["kind"], end: "from" | "to"): Named[] =>
    ties
      .filter((tie) => tie.kind === kind && idOf(tie[end === "to" ? "from" : "to"]) === idOf(person))
      .map((tie) => tie[end]);
  const parentsOf = (person: Named): string[] => across(person, "parent", "from").map(idOf);
  const shareParent = (a: Named, b: Named): boolean => parentsOf(a).some((id) => parentsOf(b).includes(id));
  /** Those to whom a line runs within the row. */
  const peersOf = (person: Named): Named[] => [
    ...across(person, "partner", "to"),
    ...across(person, "partner", "from"),
    ...[...across(person, "sibling", "to"), ...across(person, "sibling", "from")].filter(
      (one) => !shareParent(person, one),
    ),
  ];

  const people = new Map<string, Node>();
  const visit = (person: Named, y: number): void => {
    if (people.has(idOf(person))) return;
    people.set(idOf(person), nodeOf(person, 0, y));
    for (const peer of peersOf(person)) visit(peer, y);
    for (const parent of across(person, "parent", "from")) visit(parent, y - GENERATION_PIXELS);
    for (const child of across(person, "parent", "to")) visit(child, y + GENERATION_PIXELS);
  };
  visit(entity, 0);

  const under = ({ entity }: Node): number => {
    const places = parentsOf(entity).map((id) => people.get(id)?.x ?? 0);
    return places.length > 0 ? places.reduce((sum, x) => sum + x) / places.length : Number.MAX_SAFE_INTEGER;
  };
  for (const [y, row] of [...groupBy(people.values(), ({ y }) => y)].sort(([a], [b]) => a - b)) {
    const placed = new Set<Node>();
    const chainFrom = (node: Node | undefined): Node[] => {
      if (node?.y !== y || placed.has(node)) return [];
      placed.add(node);
      return [node, ...peersOf(node.entity).flatMap((peer) => chainFrom(people.get(idOf(peer))))];
    };
    // The first one's in-laws go to the left, so that they do not come between siblings.
    const [first = [], ...others] = row.sort((a, b) => under(a) - under(b)).map(chainFrom);
    lineUp([...first.reverse(), ...others.flat()]);
  }

  const drawn = ties.filter(
    ({ from, to, kind }) =>
      people.has(idOf(from)) && people.has(idOf(to)) && !(kind === "sibling" && shareParent(from, to)),
  );
  return {
    nodes: [...people.values()],
    edges: uniqueBy(drawn, ({ from, to, kind }) => [idOf(from), idOf(to), kind].join()),
    left: 0,
  };
}

function lineUp(row: readonly Node[]): void {
  let x = -row.reduce((sum, { width }) => sum + width + GAP_PIXELS, -GAP_PIXELS) / 2;
  for (const node of row) {
    node.x = x + node.width / 2;
    x += node.width + GAP_PIXELS;
  }
}

export function heightOf({ nodes }: Drawing): number {
  const rows = nodes.map(({ y }) => y);
  return Math.max(...rows) - Math.min(...rows) + 72;
}
