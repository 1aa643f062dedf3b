import fc from "fast-check";
import type { Memory } from "../../src/index.js";
import { claimInputs, day } from "../support/claims.js";
import { runCypher } from "../support/open.js";

/** Every node and relationship of the scope that has the text in a property. */
export async function holdersOf(scope: string, text: string) {
  const rows = await runCypher(
    `MATCH (n) WHERE n.scope = $scope OR n:Scope AND n.id = $scope
     RETURN properties(n) AS node, [(n)-[r]-() | properties(r)] AS edges`,
    { scope },
  );
  return rows
    .flatMap(({ node, edges }) => [node, ...edges])
    .filter((properties) => JSON.stringify(properties).toLowerCase().includes(text.toLowerCase()));
}

/** Facts and challengers in an order and form that do not depend on the scope's name. */
export function comparable(beliefs, ...without: string[]) {
  return beliefs
    .map((belief) => JSON.stringify(belief, (key, value) => (["id", ...without].includes(key) ? undefined : value)))
    .sort();
}

/** The whole history and a few days' challengers, as known now or at `knownAt`. */
export async function answers(
  memory: Memory,
  { knownAt = undefined as string | undefined, without = [] as string[] } = {},
) {
  const [history, ...days] = await Promise.all([
    memory.history({ knownAt }),
    ...[4, 13].map((count) => memory.current({ asOf: day(count), knownAt })),
  ]);
  return {
    history: comparable(history.facts, ...without),
    days: days.map(({ status, challengers }) => [status, comparable(challengers, ...without)]),
  };
}

export async function exported(memory: Memory) {
  let text = "";
  for await (const line of memory.export()) text += line;
  return text;
}

/** Notes whose claims collide, and one of them. */
export const notesAndOne = fc.tuple(claimInputs(6), fc.nat()).map(([claims, pick]) => ({
  notes: claims.map((claim, index) => ({ ...claim, noteId: `n${index}` })),
  one: `n${pick % claims.length}`,
}));

export const INTACT = { missing: 0, unfounded: 0 };
