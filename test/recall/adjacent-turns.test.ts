import { expect, test } from "vitest";
import { cypher } from "../../src/graph/cypher.js";
import { newScope, open, profileCypher, runCypher } from "../support/open.js";

test.each([
  ["one event time", 0],
  ["a minute between turns", 1],
])("finding a turn's neighbours costs the same in a conversation ten times as long, with %s", async (_, gap) => {
  await open();
  const costOf = async (turns) => {
    const scope = newScope();
    await runCypher(
      `UNWIND range(1, toInteger($turns)) AS n
       CREATE (:Episode {id: $scope + n, scope: $scope, noteId: toString(n), text: 'Hello.', conversation: 'chat', part: 0,
         eventTime: datetime('2025-01-01') + duration({minutes: n * $gap}), recordedAt: datetime({epochSeconds: n})})`,
      { scope, turns, gap },
    );
    const [middle, idOf] = [turns / 2, (n) => scope + n];
    const parameters = { scope, given: { ids: [idOf(middle)] }, limit: 2 };
    const { rows, dbHits } = await profileCypher(cypher("search-adjacent-turns"), parameters);
    expect(rows).toMatchObject([
      { before: [middle - 1, middle - 2].map(idOf), after: [middle + 1, middle + 2].map(idOf) },
    ]);
    return dbHits;
  };
  expect(await costOf(400)).toBe(await costOf(40));
});
