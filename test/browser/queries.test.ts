import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isPath, isRelationship } from "neo4j-driver";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { runCypher } from "../support/open.js";
import { openStory } from "./story.js";

const FOLDER = join(packageRoot, "cypher/browser");

/** The arrows that the Browser would draw. */
function arrowsIn(rows): string[] {
  const items = rows
    .flatMap(Object.values)
    .flatMap((item) => (isPath(item) ? item.segments.flatMap(Object.values) : item));
  const nameOf = (id: string) => {
    const { name, noteId } = items.find((item) => item.labels && item.elementId === id).properties;
    return name ?? noteId;
  };
  const arrows = items
    .filter(isRelationship)
    .map(
      ({ startNodeElementId, endNodeElementId, type, properties }) =>
        `${nameOf(startNodeElementId)} ${properties.predicate ?? type} ${nameOf(endNodeElementId)}`,
    );
  return [...new Set<string>(arrows)].sort();
}

const arrowsOf = ({ facts }): string[] =>
  facts.map((fact) => `${fact.subject} ${fact.predicate} ${fact.object}`).sort();
const cellsIn = (rows) => rows.map(Object.values);

type Check = (run: (parameters?: object) => Promise<object[]>, story: Awaited<ReturnType<typeof openStory>>) => unknown;

const CHECKS: Record<string, Check> = {
  async "current-facts"(run, { memory }) {
    const arrows = arrowsIn(await run());
    expect(arrows).toEqual(arrowsOf(await memory.current({ asOf: new Date() })));
    expect(arrows).toContain("Edda located_in Vell");
  },

  async "one-entity"(run) {
    expect(arrowsIn(await run({ name: "Aldersea" }))).toEqual([
      "Aldersea subscribes_to Plus",
      "Aldersea uses Postgres",
      "Edda works_at Aldersea",
    ]);
  },

  async "as-of"(run, { memory }) {
    const arrows = arrowsIn(await run({ asOf: "2025-01-01" }));
    expect(arrows).toEqual(arrowsOf(await memory.current({ asOf: "2025-01-01" })));
    expect(arrows).toContain("Edda located_in Vell");
  },

  async "known-at"(run, { memory }) {
    const arrows = arrowsIn(await run({ knownAt: "2025-01-01" }));
    expect(arrows).toEqual(arrowsOf(await memory.current({ knownAt: "2025-01-01" })));
    expect(arrows).toContain("Edda located_in Marrow");
  },

  async "slot-history"(run) {
    expect(cellsIn(await run({ name: "Aldersea", predicate: "uses" }))).toEqual([
      ["database: MySQL", "2023-06-01", "2025-02-10", "system_of_record", 1],
      ["database: Postgres", "2025-02-10", null, "system_of_record", 1],
    ]);
    expect(await run({ name: "Joss", predicate: "sibling_of" })).toMatchObject([{ value: "Edda" }]);
    expect(await run({ name: "Joss", predicate: "parent_of" })).toMatchObject([{ value: "Perrin" }]);
  },

  async provenance(run, { memory }) {
    const claims = [{ subject: "Aldersea", predicate: "subscribes_to", object: "Plus" } as const];
    await memory.remember({ noteId: "upgrade", text: "Aldersea has Plus.", claims });
    expect(await run({ name: "Aldersea" })).toMatchObject([
      { fact: "Aldersea USES Postgres", by: "service catalogue", noteId: "migration" },
      { fact: "Aldersea SUBSCRIBES_TO Plus", said: "Aldersea has Plus.", noteId: "upgrade" },
      { fact: "Edda WORKS_AT Aldersea", noteId: "new-job" },
    ]);
  },

  async mentions(run) {
    expect(arrowsIn(await run({ name: "Vell" }))).toEqual(["move MENTIONS Vell"]);
  },

  async siblings(run, { memory }) {
    await memory.assert([
      { subject: "Maelis", predicate: "parent_of", object: "Rafe" },
      { subject: "Edda", predicate: "parent_of", object: "Lunet" },
      { subject: "Tavish", predicate: "parent_of", object: "Lunet" },
    ]);
    expect(arrowsIn(await run({ name: "Edda" }))).toEqual([
      "Edda sibling_of Joss",
      "Maelis parent_of Edda",
      "Maelis parent_of Joss",
      "Maelis parent_of Rafe",
    ]);
  },

  async "family-tree"(run, { memory }) {
    await memory.assert([
      { subject: "Joss", predicate: "partner_of", object: "Petra", validFrom: "2015-01-01", validTo: "2020-01-01" },
      { subject: "Joss", predicate: "partner_of", object: "Ulric", validFrom: "2021-01-01" },
    ]);
    expect(arrowsIn(await run({ name: "Perrin" }))).toEqual([
      "Edda sibling_of Joss",
      "Joss parent_of Perrin",
      "Joss partner_of Ulric",
      "Maelis parent_of Edda",
      "Maelis parent_of Joss",
    ]);
  },

  async conflicts(run, { memory }) {
    const home = (subject: string, object: string, eventTime: string) =>
      ({ subject, predicate: "located_in", object, eventTime }) as const;
    await memory.assert([home("Joss", "Karn", "2025-01-01"), home("Joss", "Pell", "2025-01-01")]);
    expect(arrowsIn(await run())).toEqual(["Joss located_in Karn", "Joss located_in Pell"]);
    await memory.assert(home("Joss", "Karn", "2025-02-01"));
    expect(await run()).toEqual([]);
  },

  async challengers(run, { memory }) {
    await memory.assert({ subject: "Aldersea", predicate: "uses", topic: "database", object: "SQLite" });
    expect(await run()).toContainEqual(
      expect.objectContaining({ claim: "Aldersea USES SQLite", reason: expect.stringContaining("Postgres") }),
    );
  },

  async "latest-changes"(run) {
    const rows = cellsIn(await run());
    expect(rows[0]).toEqual(["Edda LOCATED_IN", "Marrow", "Vell", "2024-11-01", "2025-09-22"]);
    expect(rows).toHaveLength(6);
  },

  async "similar-episodes"(run) {
    const rows = await run({ noteId: "upgrade" });
    expect(rows[0]).toMatchObject({ noteId: "account" });
    expect(rows).toHaveLength(10);
  },
};

const names = readdirSync(FOLDER).flatMap((file) => file.match(/^(.*)\.cypher$/)?.[1] ?? []);

test.each(names)("the saved query %s", async (name) => {
  const story = await openStory();
  const query = readFileSync(join(FOLDER, `${name}.cypher`), "utf8");
  await CHECKS[name]((parameters) => runCypher(query, { ...parameters, scope: story.scope }), story);
});
