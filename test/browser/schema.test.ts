import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { runCypher } from "../support/open.js";
import { openStory } from "./story.js";

const manual = readFileSync(join(packageRoot, "docs/graph.md"), "utf8");
const namesIn = (cell: string) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name);

function rowsUnder(header: string): string[][] {
  const [table] = manual.slice(manual.indexOf(`| ${header} |`)).split("\n\n");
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

  const examples = [...manual.matchAll(/```cypher\n(.*?)```/gs)].map(([, query]) => runCypher(query, { scope }));
  expect(await Promise.all(examples)).toEqual(Array(2).fill([{ "employer.name": "Aldersea" }]));
});
