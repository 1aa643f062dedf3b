import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine, temporaryFolder } from "../support/cli.js";
import { manualClock, newScope, objectsOf, open, runCypher } from "../support/open.js";
import { exported } from "./support.js";

/** The command line, and the library on the same scope, which sets the scene without a process for each step. */
async function rig() {
  const cli = await commandLine();
  const factline = await open({ clock: manualClock("2020-01-01") });
  const memory = factline.scope(cli.scope);
  const plan = { predicate: "subscribes_to" } as const;
  await memory.assert({ ...plan, noteId: "a", subject: "Pellam Freight", object: "Basic", eventTime: "2019-01-01" });
  await memory.assert({ ...plan, noteId: "b", subject: "Pellam Freight Ltd", object: "Plus", eventTime: "2019-05-01" });
  return { ...cli, factline, memory };
}

const refusal = (cause: RegExp) => ({ exitCode: 1, stderr: expect.stringMatching(cause) });

test("retract and erase show what is at stake, and do nothing without consent or with an unknown id", async () => {
  const { run, memory } = await rig();
  const before = await exported(memory);
  expect(await run("retract", "b")).toMatchObject(refusal(/Would retract 1 claim:\n.*Plus\n.*--yes/));
  expect(await run("erase", "--entity", "Pellam Freight")).toMatchObject(refusal(/whole notes: a\n.*Ltd\n.*--yes/));
  expect(await run("erase", "nope", "--yes")).toMatchObject(refusal(/no note "nope"/));
  expect(await run("drop", "--yes", "--scope", newScope())).toMatchObject(refusal(/There is no scope/));
  expect(await exported(memory)).toBe(before);

  expect((await run("retract", "b", "--yes")).stdout).toMatch(/^Retracted 1 claim/);
  expect((await run("erase", "a", "--yes")).stdout).toMatch(/^Erased 1 claim and 1 note/);
  expect(objectsOf(await memory.history())).toEqual([]);
});

test("review gives the command and the id that mend what it finds", async () => {
  const { run, memory } = await rig();
  const { stdout } = await run("review");
  expect(stdout).toContain("if so: factline alias 'Pellam Freight' 'Pellam Freight Ltd'");
  const [, factId] = /(\w+) {2}Pellam Freight Ltd subscribes_to/.exec(stdout) ?? [];

  expect((await run("confirm", factId)).stdout).toContain("corroborated");
  expect((await run("alias", "Pellam Freight", "Pellam Freight Ltd")).stdout).toMatch(/After:.*Basic.*superseded/s);
  expect((await run("unalias", "Pellam Freight")).stdout).toContain("no longer stands for");
  expect(await memory.aliases()).toEqual([]);
});

test("a key tells one namesake from another", async () => {
  const { run, memory } = await rig();
  await memory.assert({ subject: "Sam", predicate: "located_in", object: "Karn" });
  await run("assert", "Sam", "located_in", "Vell", "--subject-key", "sam-2");

  expect((await run("current", "Sam", "--subject-key", "sam-2")).stdout).toMatch(/Sam \(key sam-2\) +located_in +Vell/);
  expect(objectsOf(await memory.current({ subject: "Sam" }))).toEqual(["Karn"]);
});

test("consolidate lists what it archives, and status draws it", async () => {
  const { run } = await rig();
  expect((await run("consolidate")).stdout).toMatch(/archived +fact +Pellam Freight's plan is Basic/);
  expect((await run("history")).stdout).toMatch(/Basic .* current +archived/);
  expect((await run("status")).stdout).toMatch(/Archived +2 facts.*Stale +2 of 2.*subscribes_to +2 +█{24}/s);
});

test("an export to a file restores into another scope, and a mistyped scope does not overwrite it", async () => {
  const { run, memory, factline } = await rig();
  const [file, copy] = [join(temporaryFolder(), "backup.jsonl"), newScope()];
  await run("export", file);
  expect(await run("export", file, "--scope", copy)).toMatchObject(refusal(/There is no scope/));
  expect(readFileSync(file, "utf8")).toBe(await exported(memory));

  expect(await run("restore", `${file}.gone`, "--scope", copy)).toMatchObject(refusal(/cannot be used.*ENOENT/));
  expect((await run("restore", file, "--scope", copy)).stdout).toBe("Restored 2 notes and 2 claims.");
  expect(objectsOf(await factline.scope(copy).history())).toEqual(["Basic", "Plus"]);
});

test("doctor reports edges that differ from the claims, and rebuild mends them", async () => {
  const { run, scope, memory } = await rig();
  await runCypher("MATCH (:Entity {scope: $scope, key: 'pellam freight'})-[r:SUBSCRIBES_TO]->() DELETE r", { scope });

  expect(await run("doctor")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(`edges +FAILED.*"${scope}" differ from its claims \\(1 missing`),
  });
  expect((await run("rebuild")).stdout).toMatch(/^Added 1 missing edge/);
  expect(objectsOf(await memory.history())).toEqual(["Basic", "Plus"]);
});
