import { expect, test } from "vitest";
import { check } from "../../bench/stress/check.js";
import { FAULTS } from "../../bench/stress/faults.js";
import { stress } from "../../bench/stress/stress.js";
import type { World } from "../../bench/stress/world.js";

/** A checker that found nothing in a damaged graph would prove nothing. */
async function damageAndCheck({ neo4j, ledger }: World) {
  const damage = [
    "MATCH (e:Episode {origin: 'opening north'})<-[:STATED_IN]-(c) DETACH DELETE c, e",
    "MATCH (e:Episode {origin: 'opening south'}) CREATE (:Episode {origin: e.origin})",
    "MATCH (:Episode {origin: 'opening east'})<-[:STATED_IN]-(c) WITH c LIMIT 1 DETACH DELETE c",
  ];
  for (const query of damage) await neo4j.query(query);
  await check(neo4j, ledger);
  return new Set(ledger.violations.map(({ kind }) => kind));
}

test("under one fault of each kind, nothing is lost, doubled or seen in half, and every call ends", async ({
  signal,
}) => {
  const faults = Object.keys(FAULTS);
  const crowd = { writers: 2, workers: 1, readers: 1, timeoutMs: 3000 };
  let noticed: Set<string> | undefined;
  const { violations, tallies } = await stress(
    { ...crowd, name: `stress-quick`, seed: 1, writes: 200, faults: faults.length, signal },
    async (world) => {
      noticed = await damageAndCheck(world);
    },
  );

  expect(violations).toEqual([]);
  expect(Object.keys(tallies.faults)).toEqual(faults);
  expect(tallies.writes.retract).toBeGreaterThan(0);
  expect(tallies.reads.current).toBeGreaterThan(0);
  expect(noticed).toEqual(new Set(["lost", "doubled", "partial", "wrong"]));
}, 600_000);
