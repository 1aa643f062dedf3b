import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { runCypher } from "../support/open.js";
import { SAVED_QUERIES } from "./saved-queries.js";
import { openStory } from "./story.js";

const manual = readFileSync(join(packageRoot, "docs/graph.md"), "utf8");
const namesIn = (cell: string) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name);

function rowsUnder(header: string): string[][] {
  const [table] = manual.slice(manual.search(new RegExp(`^\\| ${header} +\\|`, "m"))).split("\n\n");
  return table
    .split("\n")
    .slice(2)
    .map((row) => row.split(" | "));
}

test("the graph has every property that docs/graph.md promises, and its examples run", async () => {
  const { factline, scope } = await openStory();
  const memory = factline.scope(scope, { about: "Aldersea", aliases: ["Aldersea Ltd"], topics: ["database"] });
  const rivals = ["Karn", "Pell"].map((object) => ({ subject: "Joss", predicate: "located_in", object }) as const);
  const { noteId } = await memory.remember({ text: "Joss lives in two places.", conversation: "chat", claims: rivals });
  await memory.retract({ noteId });
  await memory.unalias({ from: "Aldersea Ltd" });

  const keysOf = async (pattern: string) =>
    (await runCypher(`MATCH ${pattern} UNWIND keys(x) AS key RETURN DISTINCT key`, { scope })).map(({ key }) => key);
  for (const [label, , properties] of rowsUnder("label")) {
    const [name] = namesIn(label);
    const keys = await keysOf(`(x:${name} {${name === "Scope" ? "id" : "scope"}: $scope})`);
    expect(keys, name).toEqual(expect.arrayContaining(namesIn(properties)));
  }
  expect(await keysOf("(:Entity {scope: $scope})-[x]->()")).toEqual(
    expect.arrayContaining(rowsUnder("property").flatMap(([names]) => namesIn(names))),
  );

  const examples = [...manual.matchAll(/```cypher\n(.*?)```/gs)].map(([, query]) =>
    runCypher(query, { scope, name: "Edda" }),
  );
  const employer = expect.arrayContaining([{ predicate: "works_at", topic: null, value: "Aldersea" }]);
  expect(await Promise.all(examples)).toEqual([employer, employer]);
});

test("the manual lists each saved query by its title, with the parameters that it takes", () => {
  const listed = rowsUnder("query").map(([title, takes]) => [title.slice(1).trim(), [...takes.matchAll(/\$(\w+)/g)]]);
  const saved = Object.values(SAVED_QUERIES).map((query) => [
    query.split("\n")[0].slice("// ".length),
    [...query.matchAll(/\$(?!scope)(\w+)/g)],
  ]);
  const plain = (rows) =>
    rows.map(([title, names]) => [title, [...new Set(names.map(([, name]) => name))].sort()]).sort();
  expect(plain(listed)).toEqual(plain(saved));
});
