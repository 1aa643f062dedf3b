import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Session, Transaction } from "neo4j-driver";
import { expect, onTestFinished, test, vi } from "vitest";
import { CYPHER_FOLDER, cypher } from "../../src/graph/cypher.js";
import { newScope, open, runCypher } from "../support/open.js";
import { PickyEmbeddings, readingBy, ScriptedModel } from "../support/scripted.js";
import { range } from "./support/results.js";
import { SCRIPT, tour, UNUSABLE } from "./support/tour.js";

vi.mock("../../src/graph/cypher.js", { spy: true });
// Small parts, so that the tour's hub is divided.
vi.mock("../../src/derive/parts.js", async (original) => {
  const parts = await original();
  return { ...parts, partsOfScope: (tx) => parts.partsOfScope(tx, 200) };
});

/** These serve no request: they set the database up, or are about all its scopes. */
const ADMINISTRATIVE = [
  "clear-embeddings",
  "create-filtered-vector-index",
  "create-vector-index",
  "drop-vector-index",
  "record-schema-version",
  "replace-embedder",
  "retry-embeddings",
  "scopes",
  "unfiltered-vector-index",
];
/** A server runs one of the two. */
const VECTOR_SEARCHES = ["search-vector-index", "search-vector-filtered"];
const BYSTANDERS = 1300;

const operatorsOf = (plan) => [plan, ...plan.children.flatMap(operatorsOf)];

/** The steps of a plan that scan, or that meet as many rows as only the bystanders' scope could give. */
function faultsOf(plan) {
  const operators = operatorsOf(plan);
  // On 5.26 the vector index ranks all scopes together, and gives a bounded number of rows.
  const isBounded = operators.some(({ arguments: { Details } }) => /db\.index\.vector/.test(Details));
  return operators
    .filter(({ operatorType, arguments: { Details }, rows }) => {
      // Any mention of a claim's id lets the planner read all of a scope's claims through that index.
      const isOfEveryClaim = /:Claim\(scope, id\).* id IS NOT NULL/.test(Details);
      return /Scan/.test(operatorType) || isOfEveryClaim || (rows >= BYSTANDERS && !isBounded);
    })
    .map(({ operatorType, arguments: { Details }, rows }) => `${operatorType} ${Details}: ${rows} rows`);
}

/** Runs every query from now on under PROFILE, and keeps the plans. */
function profileQueries() {
  const profiled: { query: string; plan: object }[] = [];
  for (const { prototype } of [Session, Transaction]) {
    const { run } = prototype;
    const spy = vi.spyOn(prototype, "run").mockImplementation(function (query: string, ...rest) {
      if (/VECTOR INDEX(ES YIELD| \w+ IF)/.test(query)) return run.call(this, query, ...rest);
      const result = run.call(this, `PROFILE ${query}`, ...rest);
      result.then(({ summary }) => profiled.push({ query, plan: summary.profile })).catch(() => {});
      return result;
    });
    onTestFinished(() => spy.mockRestore());
  }
  return profiled;
}

test("no query that serves a request scans, or reads another scope's data", { timeout: 900_000 }, async () => {
  const setUp = await open();
  await setUp.scope(newScope()).assertEach(
    range(BYSTANDERS).flatMap((n) => [
      { subject: `Edda ${n}`, predicate: "located_in", object: "Vell" },
      { subject: `Edda ${n}`, predicate: "has_attribute", topic: "shoe size", object: 38 },
    ]),
  );
  await runCypher("CALL db.prepareForReplanning()");

  const profiled = profileQueries();
  const model = new ScriptedModel((prompt) => (prompt.endsWith(UNUSABLE) ? "" : readingBy(SCRIPT)(prompt)));
  const factline = await open({ model, embeddings: new PickyEmbeddings(UNUSABLE) });
  await tour(factline);
  await factline.close();

  const { calls, results } = vi.mocked(cypher).mock;
  const names = readdirSync(join(CYPHER_FOLDER, "queries"))
    .map((file) => basename(file, ".cypher"))
    // These only wrap others, and are profiled with them.
    .filter((name) => !name.startsWith("with-"));
  const plansOf = (name: string) => {
    const texts = new Set(results.filter((_, call) => calls[call][0] === name).map(({ value }) => value));
    return profiled.filter(({ query }) => [...texts].some((text) => query.includes(text))).map(({ plan }) => plan);
  };
  const faults = names.map((name) => [name, [...new Set(plansOf(name).flatMap(faultsOf))]]);
  expect.soft(faults.filter(([name, found]) => found.length > 0 && !ADMINISTRATIVE.includes(name))).toEqual([]);

  const missed = names.filter((name) => plansOf(name).length === 0 && !ADMINISTRATIVE.includes(name));
  expect(missed, "queries that support/tour.ts does not reach").toEqual([expect.toBeOneOf(VECTOR_SEARCHES)]);
});

test("a scan is noticed", async () => {
  const profiled = profileQueries();
  await runCypher("MATCH (c:Claim) WHERE c.subject = 'Edda' RETURN c LIMIT 1");
  expect(faultsOf(profiled[0].plan)).toContainEqual(expect.stringContaining("NodeByLabelScan"));
});
