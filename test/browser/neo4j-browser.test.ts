import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import getPort from "get-port";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { ownServer } from "../support/own-server.js";
import { LAUNCH_TIMEOUT_MS, launchChromium } from "./chromium.js";
import { Neo4jBrowser } from "./neo4j-browser.js";
import { openStory } from "./story.js";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
}, LAUNCH_TIMEOUT_MS);
afterAll(() => browser?.close());

test("following what `factline browser` says gives a picture with names on nodes and predicates on arrows", async ({
  task,
}) => {
  const { scope, memory } = await openStory();
  const { run } = await commandLine({}, { NEO4J_URI: "", FACTLINE_HOME: ownServer().home, FACTLINE_SCOPE: scope });
  const { stdout } = await run("browser");
  const [address, password] = [/^Open +(.*)/m, /^Password +(.*)/m].map((line) => stdout.match(line)?.[1]);
  const [styleSheet, savedQueries, ...commands] = [...stdout.matchAll(/^ {2}(.*)/gm)].map(([, line]) => line);

  const page = await browser.newPage();
  const patience = task.timeout / 2;
  page.setDefaultTimeout(patience);
  const neo4j = new Neo4jBrowser(page);
  await neo4j.logIn(address, password);
  await neo4j.drop(styleSheet);
  await neo4j.drop(savedQueries);
  for (const command of commands) await neo4j.run(command);

  const favourites = await neo4j.openFavourites("factline");
  expect(await favourites.count()).toBe(readdirSync(dirname(styleSheet)).length - 1);
  await neo4j.runFavourite("Current facts");

  const { facts } = await memory.current({ asOf: new Date() });
  const captions = (kind: string, trim = squeeze) =>
    expect.poll(async () => (await page.locator(`svg g.${kind}`).allTextContents()).map(trim).sort(), {
      timeout: patience,
      interval: 200,
    });
  await captions("node").toEqual(
    [...new Set(facts.flatMap(({ subject, object }) => [subject, object]))].map(squeeze).sort(),
  );
  const arrowOf = ({ predicate, topic }) => opening((topic ?? "") + predicate.toUpperCase());
  await captions("relationship", opening).toEqual(facts.map(arrowOf).sort());

  await neo4j.runFavourite("History of one slot");
  await page.getByRole("cell", { name: '"Edda"' }).first().waitFor();
}, 180_000);

test("for a server of the user's own, it gives neither an address that it cannot know nor the password", async () => {
  const { run, env } = await commandLine();
  const { stdout } = await run("browser");
  expect(stdout).toContain(env.NEO4J_URI);
  expect(stdout).toContain("NEO4J_PASSWORD");
  expect(stdout).not.toMatch(new RegExp(`http:|${env.NEO4J_PASSWORD}`));
});

test("a server that does not answer is an error, and no directions", async () => {
  const { run } = await commandLine({}, { NEO4J_URI: `bolt://127.0.0.1:${await getPort()}` });
  expect(await run("browser")).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringContaining("127.0.0.1") });
});

/** The Browser wraps a caption at spaces. */
const squeeze = (text: string) => text.replace(/\s/g, "");
/** It also cuts one short where its layout happens to make the arrow short. */
const opening = (text: string) => squeeze(text).slice(0, 6);
