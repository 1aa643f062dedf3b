import { expect, test } from "vitest";
import { check } from "../../bench/stress/check.js";
import { FAULTS } from "../../bench/stress/faults.js";
import { stress } from "../../bench/stress/stress.js";
import type { World } from "../../bench/stress/world.js";

/** A checker that found nothing in a damaged graph would prove nothing. Each damage must add its kind of violation. */
const DAMAGE = {
  wrong: `MATCH (:Entity {scope: 'north'})-[r:DECIDED {noteId: 'opening'}]->() WITH r LIMIT 1
    SET r.validFrom = r.validFrom + duration('P1D')`,
  doubled: "MATCH (e:Episode {origin: 'opening south'}) CREATE (:Episode {origin: e.origin})",
  partial: "MATCH (:Episode {origin: 'opening east'})<-[:STATED_IN]-(c) WITH c LIMIT 1 DETACH DELETE c",
  lost: "MATCH (e:Episode {origin: 'opening north'})<-[:STATED_IN]-(c) DETACH DELETE c, e",
};

test("under one fault of each kind, nothing is lost, doubled or seen in half, and every call ends", async ({
  signal,
}) => {
  const noticed: string[][] = [];
  async function damageAndCheck({ neo4j, ledger }: World) {
    for (const query of Object.values(DAMAGE)) {
      const before = new Set(ledger.violations.map(({ kind }) => kind));
      await neo4j.query(query);
      await check(neo4j, ledger);
      noticed.push([...new Set(ledger.violations.map(({ kind }) => kind))].filter((kind) => !before.has(kind)));
    }
  }

  const faults = Object.keys(FAULTS);
  const crowd = { writers: 2, workers: 1, readers: 1, timeoutMs: 3000 };
  const plan = { ...crowd, name: "stress-quick", seed: 1, writes: 200, faults: faults.length, signal };
  const { violations, tallies } = await stress(plan, damageAndCheck);

  expect(violations).toEqual([]);
  expect(Object.keys(tallies.faults)).toEqual(faults);
  expect(tallies.writes.retract).toBeGreaterThan(0);
  expect(tallies.reads.current).toBeGreaterThan(0);
  expect(noticed).toEqual(Object.keys(DAMAGE).map((kind) => [kind]));
}, 600_000);
