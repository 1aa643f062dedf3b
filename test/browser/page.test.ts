import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { createToken } from "../../src/http/tokens.js";
import { READERS } from "../answers/support.js";
import { folderWith } from "../importers/files.js";
import { newScope, objectsOf } from "../support/open.js";
import { readingBy, ScriptedModel, scripted } from "../support/scripted.js";
import { claim, confirmPreview, eventually, memoryWith, press, textOf, textsOf, visit } from "./page-support.js";

const STORY = [
  {
    eventTime: "2023-02-06",
    text: "Edda lives in Marrow and works at Halvard Mills. Maelis is her mother, and Joss's.",
    claims: [
      claim("Edda", "located_in", "Marrow"),
      claim("Edda", "works_at", "Halvard Mills"),
      claim("Maelis", "parent_of", "Edda"),
      claim("Maelis", "parent_of", "Joss"),
    ],
  },
  {
    eventTime: "2025-09-22T09:30:15Z",
    text: "Edda moved to Vell last November.",
    claims: [claim("Edda", "located_in", "Vell", { validFrom: "2024-11-01" })],
  },
  {
    eventTime: "2026-01-12",
    text: "Edda has probably moved to Karn.",
    source: "agent_inference" as const,
    claims: [claim("Edda", "located_in", "Karn")],
  },
  {
    eventTime: "2026-06-15T09:00:00Z",
    text: "Edda has joined Tidewater Ceramics.",
    claims: [claim("Edda", "works_at", "Tidewater Ceramics", { validTo: "9999-12-31" })],
  },
];

const bar = (page: Page, label: string) => page.locator(".chart").getByRole("link", { name: label });
const holding = (page: Page) => textsOf(page, ".bar.holds bdi");
const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();
const focused = (page: Page) => eventually(() => page.evaluate(() => document.activeElement.ariaLabel));

test("it opens on what holds now, a page at a time, and one search finds names, namesakes and notes", async () => {
  const { factline, memory, scope } = await memoryWith(STORY);
  await memory.assert([
    claim("I", "has_attribute", "peanuts", { topic: "allergy" }),
    claim({ name: "John Smith", key: "js-1" }, "located_in", "Pell"),
    claim({ name: "John Smith", key: "js-2" }, "located_in", "Karn"),
    ...Array.from({ length: 25 }, (_, n) => claim(`Wharf ${n}`, "located_in", "Pell")),
  ]);
  const { page } = await visit(factline, { scope });
  await textOf(page, ".profile").toMatch(/The user.*Allergy peanuts/);
  await textOf(page, ".subject:has(h2:has-text('Edda')) ul").toBe("Based in Vell Works at Tidewater Ceramics");
  await textsOf(page, ".subject").toHaveLength(24);
  await press(page, "Show more");
  await textsOf(page, ".subject").toHaveLength(30);

  await page.keyboard.press("/");
  await page.keyboard.type("cerami");
  await textOf(page, "main").toMatch(/Names.*Tidewater Ceramics employs: Edda.*Notes Edda has joined/);
  await page.getByRole("searchbox").fill("Eddq");
  await textOf(page, ".suggestions").toBe("Did you mean Edda");
  await page.keyboard.press("Escape");
  await textOf(page, "h1").toBe("What holds now");

  await page.keyboard.type("smith");
  await textsOf(page, ".match .name").toEqual(["John Smithjs-1", "John Smithjs-2"]);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await textsOf(page, ".bar").toEqual(["Pell"]);
  await page.goBack();
  await textOf(page, "h1").toBe("Results for “smith”");
});

test("an entity has its timeline in both times, its notes and its picture, by keyboard and at 390 px", async () => {
  const { factline, memory, scope } = await memoryWith(STORY);
  const mistake = await memory.assert(
    claim("Edda", "has_role", "Pilot", { validFrom: "1990-01-01", validTo: "1999-01-01" }),
  );
  await memory.retract({ noteId: mistake.noteId });
  const { page } = await visit(factline, { scope, subject: "edda" });
  const today = ["Vell", "Tidewater Ceramics", "Maelis"];
  await holding(page).toEqual(today);
  await textsOf(page, ".tick").toContain("Jan 2025");
  await textsOf(page, "[aria-label=Notes] .note").toHaveLength(4);
  await eventually(() => page.locator(".canvas:has(canvas)").getAttribute("aria-label")).toContain(
    "Edda works at Tidewater",
  );
  await page.getByRole("link", { name: "Family" }).click();
  await eventually(() => page.locator(".canvas").getAttribute("aria-label")).toContain("Maelis parent of Joss");

  const [asOf, knownAt] = ["As of", "Known at"].map((name) => page.getByRole("slider", { name }));
  await asOf.press("ArrowLeft");
  await holding(page).toEqual(["Vell", "Halvard Mills", "Maelis"]);
  await asOf.press("ArrowRight");
  await textOf(page, ".as-of").toBe("As of now");
  await holding(page).toEqual(today);

  await knownAt.press("ArrowLeft");
  await textsOf(page, ".bar.over").toContain("Pilot");
  await knownAt.fill("1");
  await textOf(page, ".known-at").toBe("Known at 22 Sep 2025, 09:30:15 UTC");
  await knownAt.press("ArrowLeft");
  await holding(page).toEqual(["Marrow", "Halvard Mills", "Maelis"]);
  await press(page, "Back to now");
  await holding(page).toEqual(today);

  await asOf.focus();
  for (const key of ["Tab", "End", "Home", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  const details = /Vell current.*Said in Edda moved to Vell.*Challenged by.*probably moved to Karn.*Replaced.*Marrow/;
  await textOf(page, ".details").toMatch(details);
  await page.keyboard.press("Escape");
  await focused(page).toBe("based in Vell, from 1 Nov 2024, disputed");

  await page.setViewportSize({ width: 390, height: 800 });
  await textsOf(page, ".tick").toContain("2025");
  await bar(page, "Vell").click();
  await page.reload();
  await textOf(page, ".details").toMatch(details);
  const { y, width } = await page.locator(".details h2").boundingBox();
  expect([y < 700, width < 390, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([
    true,
    true,
    390,
  ]);
  expect((await memory.status()).usage.uses).toEqual({ facts: 0, episodes: 0 });
});

test("a fact is corrected, ended, retracted and pinned after a preview, and each can be undone", async () => {
  const { factline, memory, scope } = await memoryWith(STORY.slice(0, 2));
  const { page } = await visit(factline, { scope, subject: "Edda" });
  const home = () =>
    eventually(async () => objectsOf(await memory.current({ subject: "Edda", predicate: "located_in" })));
  const undo = async () => {
    await holding(page).not.toContain("Vell");
    await press(page, "Undo");
    await holding(page).toContain("Vell");
    await bar(page, "Vell").click();
  };

  await bar(page, "Vell").click();
  await press(page, "Correct…");
  await page.keyboard.type("Velde");
  await textOf(page, "dialog .preview").toContain("Velde");
  await home().toEqual(["Vell"]);
  await confirmPreview(page, /− Edda based in Vell .*\+ Edda based in Velde from 1 Nov 2024/);
  await textOf(page, ".details h2").toBe("Velde");
  await undo();

  await press(page, "End…");
  await page.getByLabel("Ended on").fill("2026-02-01");
  await confirmPreview(page, "1 Nov 2024 to 1 Feb 2026");
  await textOf(page, ".details").toMatch(/ended.*Ended by.*correction/);
  await home().toEqual([]);
  await undo();

  await press(page, "Retract…");
  await confirmPreview(page, /− Edda based in Vell .*~ Edda based in Marrow/);
  await holding(page).toContain("Marrow");
  await undo();

  await press(page, "Pin…");
  await confirmPreview(page, "joins the profile");
  await tab(page, "Now");
  await textOf(page, ".profile").toContain("Vell");
  await press(page, "Undo");
  await textOf(page, ".profile").toContain("Empty");
});

test("a note is added with a receipt, retracted and brought back; names are joined and parted; an entity is erased", async () => {
  const text = "Jo lives in Pell.";
  const { factline, memory, scope } = await memoryWith(STORY.slice(0, 1), {
    model: scripted({ [text]: "Jo | located in | Pell" }),
  });
  const { page } = await visit(factline, { scope, view: "notes" });
  await press(page, "Add a note");
  await page.keyboard.type(text);
  await press(page, "Remember");
  await textOf(page, ".receipt").toBe("Jo based in Pell accepted nothing contradicts it");
  await page.keyboard.press("Enter");

  await page.getByRole("link", { name: text }).click();
  await press(page, "Retract…");
  await confirmPreview(page, "− Jo based in Pell");
  await press(page, "Bring back…");
  await confirmPreview(page, "+ Jo based in Pell");

  await tab(page, "Now");
  await page.getByRole("link", { name: "Maelis", exact: true }).click();
  await press(page, "Join a name…");
  await page.keyboard.type("jo");
  await press(page, "Jo");
  await confirmPreview(page, "+ Maelis based in Pell");
  await textsOf(page, ".line .slot").toContain("Based in");
  await press(page, "Part…");
  await confirmPreview(page, "+ Jo based in Pell");
  await textsOf(page, ".line .slot").not.toContain("Based in");

  await press(page, "Erase…");
  await confirmPreview(page, /Deletes 2 claims.*the text of 1 note.*Maelis is her mother/);
  await textsOf(page, ".subject h2 a").toEqual(["Edda", "Jo"]);
  await textOf(page, ".notice").toBe("Erased Maelis.");
  expect((await memory.history({ subject: "Maelis" })).facts).toEqual([]);
});

test("review items are settled where they stand, and a failure is told beside its item", async () => {
  const model = new ScriptedModel(() => "not a reading");
  const { factline, memory, scope } = await memoryWith([], { model });
  const [record, guess] = [
    { source: "system_of_record", eventTime: "2026-06-01" },
    { source: "agent_inference" },
  ] as const;
  const firms = ["Alder", "Birch", "Cobalt", "Dunmore", "Ember"];
  await memory.assert([
    claim("Acme", "subscribes_to", "Plus", record),
    claim("Acme", "subscribes_to", "Basic", record),
    claim("Ada", "parent_of", "Ben"),
    claim("Ada", "sibling_of", "Ben"),
    claim("Cleo", "located_in", "Vell", { eventTime: "2026-06-01" }),
    claim("Cleo", "located_in", "Karn", guess),
    claim("Dag", "works_on", "Skerry", { ...guess, validFrom: "2026-09-01" }),
    ...["Ines", "Ines Roth", "Ines Vale"].map((name) => claim(name, "has_role", "Pilot")),
    ...firms.flatMap((firm) => [firm, `${firm} Ltd`].map((name) => claim(name, "located_in", "Pell"))),
  ]);
  await memory.assert(claim("Acme", "uses", "MySQL", { topic: "db" }));
  await memory.assert(claim("Acme", "uses", "Postgres", { topic: "primary database" }));
  await memory.remember({ text: "Ulf lives in Karn." });
  const { page } = await visit(factline, { scope, view: "review" });
  const item = (words: string) => page.locator(".item", { hasText: words }).first();
  const settle = async (words: string, button: string, preview?: string) => {
    await press(item(words), button);
    if (preview) await confirmPreview(page, preview);
    await item(words).locator(".outcome").waitFor();
  };

  await settle("Acme's plan", "Keep Plus…", "recorded as from a system of record");
  await settle("How is Ada", "Retract “Ada sibling Ben”…", "− Ada sibling Ben");
  await settle("Cleo is based in Karn", "Accept the claim…", "+ Cleo based in Karn");
  await settle("Is Ines", "None of them");
  await settle("Alder", "Join…", "− Alder based in Pell");
  await settle("mean the same", "Not the same");
  await press(page, "Show more (2 others)");
  for (const firm of firms.slice(1)) await settle(firm, "Not the same");
  await press(item("Ember"), "Undo");

  await press(item("Ulf"), "Read again");
  await textOf(page, ".item .problem").toContain("It still cannot be read");
  model.reply = readingBy({ "Ulf lives in Karn.": "Ulf | located in | Karn" });
  await settle("Ulf", "Read again");

  await settle("Skerry", "Keep");
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await press(page, "Check again");
  await textsOf(page, ".item h3").toEqual(["Are Ember and Ember Ltd the same?"]);
});

test("the agent's view gives the context, why, and an answer that says its time and cites by number", async () => {
  const prompt = "Where does Edda work?";
  const { factline, memory, scope } = await memoryWith(
    STORY,
    await READERS.open({ [`? ${prompt}`]: "get Edda | works at" }),
  );
  const { page } = await visit(factline, { scope, view: "agent" });
  await page.getByLabel("Prompt").fill(prompt);
  await press(page, "Answer it");
  await textOf(page, "[aria-label=Answer]").toMatch(/as of now Edda works at Tidewater Ceramics1.*Edda has joined/);
  await textOf(page, "[aria-label=Explanation]").toMatch(/Names Edda.*Edda has joined Tidewater Ceramics. quoted/);
  expect(await page.locator(".context").textContent()).toBe((await memory.recall(prompt, { countUse: false })).context);
  expect(await page.locator(".answer").innerText()).not.toMatch(/\[\w{8}/);

  await press(page, "Another time…");
  await page.getByLabel("As of").fill("2024-01-01");
  await textOf(page, "[aria-label=Answer]").toMatch(/as of 1 Jan 2024 .*Halvard Mills/);
  expect((await memory.status()).usage.uses).toEqual({ facts: 0, episodes: 0 });
});

test("markup in a memory stays text, and a slow or failed request never shows one scope under another's name", async () => {
  const html = `<img src=x onerror="document.title='run'"></div><b id="made">`;
  const note = { text: `${html} &amp;`, origin: html, speaker: html, noteId: html, eventTime: "2020-01-01" };
  const claims = [claim(html, "uses", `${html}2`, { topic: html })];
  const { factline, scope } = await memoryWith([{ ...note, claims }], {}, `${newScope()}/ü ?#%${html}`);
  const other = factline.scope(newScope());
  await other.assert(claim("Calla", "works_at", "Ostrey"));
  const { page, server } = await visit(factline, { scope, subject: html });
  await page.locator(".bar").click();
  await textOf(page, ".details").toContain(note.text);
  await page.locator(".canvas canvas").first().waitFor();
  expect(await page.locator("#made, img[src=x]").count()).toBe(0);
  const policy = (await fetch(page.url())).headers.get("content-security-policy");
  expect(policy).toMatch(/default-src 'none'.*require-trusted-types-for 'script'/);
  expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);

  const held = page.waitForRequest("**/overview");
  const routes = [];
  await page.route("**/overview", (route) => routes.push(route));
  await page.getByLabel("Scope").selectOption(other.scope);
  await held;
  await textOf(page, "main").toMatch(/^What holds now[^<]*Loading…$/);
  await eventually(async () => routes.length).toBe(1);
  await routes[0].fulfill({ status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" });
  await textOf(page, ".problem").toContain("HTTP 502");
  await page.unrouteAll();
  await press(page, "Try again");
  await textsOf(page, ".subject h2 a, .problem").toEqual(["Calla"]);

  await server.close();
  await press(page, "Refresh");
  await textOf(page, ".problem").toContain("The server does not answer");
});

test("a token is asked for, one that may only read sees no action, and one that may write is held to its rank", async () => {
  const { factline, memory, scope } = await memoryWith(STORY.slice(0, 1));
  const tokens = join(folderWith({}), "tokens.json");
  const { token: readOnly } = await createToken({ scopes: [scope] }, tokens);
  const { page, server } = await visit(factline, { subject: "Edda" }, { tokens });
  const give = async (token: string) => {
    await page.getByLabel("Token").fill(token);
    await page.keyboard.press("Enter");
  };
  await give("barley");
  await textOf(page, ".problem").toBe("That token was refused.");
  await give(`${readOnly} `);
  await bar(page, "Marrow").click();
  await textOf(page, ".details").toContain("Edda lives in Marrow");
  await textOf(page, ".top").toContain("read only");
  expect(await page.locator("[aria-haspopup]").count()).toBe(0);
  await tab(page, "Review");
  await textOf(page, ".item").toContain("Is it still true");
  expect(await page.locator(".item button").count()).toBe(0);
  expect(page.url()).not.toContain(readOnly);

  await memory.assert(claim("Edda", "has_role", "Pilot", { source: "system_of_record" }));
  const { token: writer } = await createToken({ scopes: [scope], write: true }, tokens);
  await page.evaluate(() => sessionStorage.clear());
  await page.goto(`${server.url}/?subject=Edda`);
  await give(writer);
  await bar(page, "Marrow").click();
  await press(page, "Retract…");
  await confirmPreview(page, "− Edda based in Marrow");
  await bar(page, "Pilot").click();
  await press(page, "Retract…");
  await textOf(page, "dialog .problem").toContain("may not retract");
});
