import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { type ServerOptions, startServer } from "../../src/http/server.js";
import type { ClaimInput, Factline, FactlineOptions, NoteInput, Predicate } from "../../src/index.js";
import { manualClock, newScope, open } from "../support/open.js";
import { LAUNCH_TIMEOUT_MS, launchChromium } from "./chromium.js";

export const TODAY = "2026-06-15T12:00:00.000Z";

/** Less than a test's time, so that a wait that fails says what it waited for. */
const PATIENCE_MS = 40_000;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
}, LAUNCH_TIMEOUT_MS);
afterAll(() => browser?.close());

export const claim = (
  subject: ClaimInput["subject"],
  predicate: Predicate,
  object: string,
  rest: Partial<ClaimInput> = {},
): ClaimInput => ({
  ...{ subject, predicate, object },
  ...rest,
});

/** A new scope with these notes, each recorded at its event time, on a clock that then stands at `TODAY`. */
export async function memoryWith(
  notes: (NoteInput & { eventTime: string })[],
  options: FactlineOptions = {},
  scope = newScope(),
) {
  const clock = manualClock(TODAY);
  const factline = await open({ ...options, clock });
  const memory = factline.scope(scope);
  for (const note of notes) {
    clock.set(note.eventTime);
    await memory.remember(note);
  }
  clock.set(TODAY);
  return { factline, memory, scope };
}

/** The test fails if the page asks another origin for anything, breaks its policy or throws. */
export async function visit(factline: Factline, address: Record<string, string>, options: Partial<ServerOptions> = {}) {
  const server = await startServer(factline, { port: 0, ...options });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(PATIENCE_MS);
  const trouble: string[] = [];
  page.on("request", (request) => request.url().startsWith(`${server.url}/`) || trouble.push(request.url()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && trouble.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    await server.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(`${server.url}/?${new URLSearchParams(address)}`);
  return { page, server };
}

export const eventually = <Value>(read: () => Promise<Value>) =>
  expect.poll(read, { timeout: PATIENCE_MS, interval: 60 });

const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();
export const textOf = (page: Page, selector: string) =>
  eventually(async () => squeezed((await page.locator(selector).allInnerTexts()).join(" ")));
export const textsOf = (page: Page, selector: string) =>
  eventually(async () => (await page.locator(selector).allInnerTexts()).map(squeezed));

export const press = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true }).click();

/** Waits for the open dialog to preview this, and then makes the change. */
export async function confirmPreview(page: Page, preview: string | RegExp) {
  await textOf(page, "dialog .preview").toMatch(preview);
  await page.locator("dialog [type=submit]").click();
  await page.locator("dialog").waitFor({ state: "detached" });
}
