import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { startServer } from "../../src/http/server.js";
import type { Factline } from "../../src/index.js";
import { READERS } from "../answers/support.js";
import { newScope, open } from "../support/open.js";
import { LAUNCH_TIMEOUT_MS, launchChromium } from "./chromium.js";
import { openStory, TODAY } from "./story.js";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
}, LAUNCH_TIMEOUT_MS);
afterAll(() => browser?.close());

/** Half of the test's time, so that a wait that fails says what it waited for. */
let patience: number;
beforeEach(({ task }) => {
  patience = task.timeout / 2;
});

/** The test fails if the page asks another origin for anything, breaks its policy or throws. */
async function visit(
  factline: Factline,
  scope: string,
  { token = undefined as string | undefined, only = false } = {},
) {
  const server = await startServer(factline, { port: 0, token, scope: only ? scope : undefined });
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  page.setDefaultTimeout(patience);
  const trouble: string[] = [];
  page.on("request", (request) => request.url().startsWith(`${server.url}/`) || trouble.push(request.url()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && trouble.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    await server.close();
    expect(trouble).toEqual([]);
  });
  await page.clock.setFixedTime(TODAY);
  await page.goto(`${server.url}/?${new URLSearchParams({ scope })}`);
  return { page, server };
}

async function visitStory(options = {}) {
  const story = await openStory(options);
  const { page, server } = await visit(story.factline, story.scope);
  await bar(page, "Aldersea subscribes to Plus").getByText("!").waitFor();
  return { ...story, page, server };
}

const bar = (page: Page, words: string) => page.locator("#chart").getByRole("button", { name: words });
const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: patience, interval: 200 });
const textOf = (page: Page, selector: string) => eventually(() => page.locator(selector).innerText());
const holding = (page: Page, slot: string) =>
  eventually(() => page.locator(".line", { hasText: slot }).locator(".holds").allInnerTexts());

async function slideAsOf(page: Page, day: string) {
  await page.getByRole("slider", { name: "As of" }).fill(String(Date.parse(day)));
}

test("each slot is a row of bars, and the two sliders move through valid time and record time", async () => {
  const { page } = await visitStory();
  const [marrow, vell] = [await bar(page, "Marrow").boundingBox(), await bar(page, "Vell").boundingBox()];
  expect(vell.y).toBe(marrow.y);
  expect(vell.x).toBeCloseTo(marrow.x + marrow.width + 2, 0);
  await holding(page, "located in").toEqual(["Vell"]);
  await holding(page, "works on").toEqual([]);

  await slideAsOf(page, "2024-11-01");
  expect((await page.locator(".cursor").boundingBox()).x + 1).toBeCloseTo(vell.x, 0);
  await holding(page, "located in").toEqual(["Vell"]);
  await page.keyboard.press("ArrowLeft");
  await holding(page, "located in").toEqual(["Marrow"]);
  await textOf(page, "#as-of-text").toBe("31 Oct 2024");

  // Edda moved in November 2024, and the memory heard of it ten months later.
  await slideAsOf(page, "2025-03-01");
  await page.getByRole("slider", { name: "Known at" }).fill("7");
  await page.keyboard.press("ArrowLeft");
  await textOf(page, "#known-at-text").toBe("2 Jun 2025, 09:00 UTC");
  await holding(page, "located in").toEqual(["Marrow"]);
  expect(await bar(page, "Vell").count()).toBe(0);
  await page.keyboard.press("ArrowRight");
  await holding(page, "located in").toEqual(["Vell"]);
});

test("a bar shows its note, what it replaced, its challengers and what corroborates it", async () => {
  const { page } = await visitStory();
  await bar(page, "Aldersea subscribes to Plus").click();
  await textOf(page, "#details").toMatch(
    /Aldersea is on the Plus plan.*billing export.*REPLACED\s+Basic.*CHALLENGERS.*a guess does not outrank.*We renewed Plus/s,
  );
  await bar(page, "Halvard Mills").click();
  await textOf(page, "#details").toMatch(/superseded.*6 Feb 2023 to 13 May 2024.*She is an engineer at Halvard Mills/s);
  expect(await page.locator("#details").innerText()).not.toMatch(/CHALLENGERS|REPLACED/);
  expect(await page.locator("#chart .flag").count()).toBe(1);
});

test("the bars are one tab stop, and arrow keys and Enter reach any of them", async () => {
  const { page } = await visitStory();
  const focusAfter = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
  };
  const stops = [];
  for (let count = 0; count < 8; count++) stops.push(await focusAfter("Tab"));
  expect(stops).toEqual(["scope", "subject", "span", "refresh", "known-at", "as-of", "Basic", "question"]);

  expect(await focusAfter("Shift+Tab", "ArrowRight", "ArrowDown", "Enter")).toBe("Postgres");
  await textOf(page, "#details").toMatch(/moved its database to Postgres.*REPLACED\s+MySQL/s);
  expect(await focusAfter("Shift+Tab", "Tab")).toBe("Postgres");
  expect(await focusAfter("End", "ArrowDown")).toBe("Joss");
  expect(await focusAfter("Home", "ArrowUp")).toBe("Basic");
});

test("a question is answered for the time on the slider, and keeping a value takes it off the review list", async () => {
  const question = "Where does Edda work?";
  const { page } = await visitStory(await READERS.open({ [`? ${question}`]: "get Edda | works at" }));
  const ask = async () => {
    await page.getByRole("textbox", { name: "Question" }).fill(question);
    await page.keyboard.press("Enter");
  };
  await ask();
  await textOf(page, "#answer").toMatch(/Aldersea.*Edda has joined Aldersea/s);
  await slideAsOf(page, "2024-01-01");
  await ask();
  await textOf(page, "#answer .answer").toContain("Halvard Mills");

  await textOf(page, "#review").toContain("reports to Corwin");
  await page.getByRole("button", { name: "Keep Corwin" }).click();
  await textOf(page, "#review").toContain("Keep Postgres");
  expect(await page.locator("#review").innerText()).not.toContain("Corwin");
});

test("rivals get a lane each, a retracted belief shows at its time, and a namesake has its own note", async () => {
  const factline = await open({ clock: () => new Date(TODAY) });
  const memory = factline.scope(newScope());
  const home = (object: string, eventTime: string) =>
    ({ subject: "Ysolde", predicate: "located_in", object, eventTime }) as const;
  await memory.assert({
    subject: { name: "Rafe", key: "rafe-2" },
    predicate: "has_role",
    object: "Pilot",
    origin: "roster",
    eventTime: "2024-01-01",
  });
  await memory.assert([home("Karn", "2025-01-01"), home("Tessel", "2025-01-01")]);
  await memory.retract({ noteId: (await memory.assert(home("Pell", "2025-06-01"))).noteId });

  const { page } = await visit(factline, memory.scope);
  await bar(page, "Karn").click();
  await textOf(page, "#details").toMatch(/IN CONFLICT WITH\s+Tessel/);
  expect((await bar(page, "Karn").boundingBox()).y).not.toBe((await bar(page, "Tessel").boundingBox()).y);
  await bar(page, "Pilot").click();
  await textOf(page, "#details").toMatch(/A typed claim.*roster/s);

  expect(await bar(page, "Pell").count()).toBe(0);
  await page.getByRole("slider", { name: "Known at" }).press("ArrowLeft");
  await holding(page, "located in").toEqual(["Pell"]);
});

test("the scope and the subject are chosen on the page, and Back returns", async () => {
  const { page, factline } = await visitStory();
  const other = `${newScope()}/ü ?#%`;
  await factline.scope(other).assert({ subject: "Calla", predicate: "works_at", object: "Ostrey" });
  const subjects = () => eventually(() => page.locator("#chart h3").allInnerTexts());

  await page.getByLabel("Subject").fill("joss");
  await page.keyboard.press("Enter");
  await subjects().toEqual(["Joss"]);
  await page.getByLabel("Scope").selectOption(other);
  await subjects().toEqual(["Calla"]);
  await page.getByLabel("Subject").fill("Edda");
  await page.keyboard.press("Enter");
  await textOf(page, "#notice").toBe('Nothing is known about "Edda".');
  await page.goBack();
  await subjects().toEqual(["Calla"]);
});

test("a long history comes a page at a time, and can be narrowed to a month", async () => {
  const factline = await open({ clock: () => new Date(TODAY) });
  const memory = factline.scope(newScope());
  const reading = (daysAgo: number) => {
    const eventTime = new Date(Date.parse(TODAY) - daysAgo * 86_400_000);
    return { subject: "Dock 14", predicate: "has_attribute", topic: "crates", object: daysAgo, eventTime } as const;
  };
  await memory.assert(Array.from({ length: 510 }, (_, daysAgo) => reading(daysAgo)));
  const { page } = await visit(factline, memory.scope);
  const bars = () => eventually(() => page.locator("#chart .bar").count());
  await textOf(page, "#notice").toContain("oldest 500");
  await page.getByRole("button", { name: "Show more" }).click();
  await bars().toBe(510);
  await page.getByLabel("Show").selectOption("A month");
  await bars().toBe(24);
});

test("a note full of HTML stays text everywhere, and the policy would stop it if it did not", async () => {
  const html = `<img src=x onerror="document.title='run'"><script>document.title='run'</script></div><b id="made">`;
  const factline = await open({ clock: () => new Date(TODAY) });
  const memory = factline.scope(`${newScope()}${html}`);
  const note = { text: `${html} &amp; more`, origin: html, speaker: html, eventTime: "2020-01-01" };
  const claim = { subject: html, predicate: "has_attribute", topic: html } as const;
  await memory.remember({ ...note, noteId: html, claims: [{ ...claim, object: html }] });
  await memory.remember({ ...note, source: "agent_inference", claims: [{ ...claim, object: `${html}2` }] });

  const { page } = await visit(factline, memory.scope);
  await page.locator("#chart .bar").click();
  await textOf(page, "#details").toContain(note.text);
  await textOf(page, "#details").toContain(`${html}2`);
  await textOf(page, "#chart").toContain(html);
  await textOf(page, "#review").toContain(html);
  expect(await page.locator("#made, body script, img[src=x]").count()).toBe(0);
  expect(await page.title()).toBe(`${memory.scope} · factline`);

  const policy = (await fetch(page.url())).headers.get("content-security-policy");
  expect(policy).toMatch(/default-src 'none'.*require-trusted-types-for 'script'/);
  expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
});

test("a server with a token gets it through a prompt, and a server that has stopped is reported", async () => {
  const factline = await open();
  const memory = factline.scope(newScope());
  await memory.assert({ subject: "Marit", predicate: "works_at", object: "Eskil", eventTime: "2024-01-01" });
  const { page, server } = await visit(factline, memory.scope, { token: "sesame", only: true });
  const give = async (token: string) => {
    await page.getByRole("textbox", { name: "Token" }).fill(token);
    await page.keyboard.press("Enter");
  };

  await give("barley");
  await textOf(page, "dialog").toContain("That token was refused");
  await give("sesame");
  await bar(page, "Eskil").waitFor();
  await page.reload();
  await bar(page, "Eskil").waitFor();
  expect(page.url()).not.toContain("sesame");

  await server.close();
  await page.getByRole("button", { name: "Refresh" }).click();
  await textOf(page, "#problem").toContain("The server does not answer");
});

// SCREENSHOT=docs/timeline.png keeps the picture.
test("the story fits a laptop's screen, and a phone's without scrolling sideways", async () => {
  const { factline, scope } = await openStory({}, process.env.SCREENSHOT && "aldersea");
  const { page } = await visit(factline, scope, { only: true });
  await bar(page, "Aldersea subscribes to Plus").click();
  await textOf(page, "#details").toContain("CHALLENGERS");
  await page.locator("#chart .flag").waitFor();
  await eventually(() => page.locator("[aria-busy=true]").count()).toBe(0);
  expect(await page.locator("#timeline").evaluate((card) => card.scrollHeight - card.clientHeight)).toBe(0);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT, fullPage: true });

  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
