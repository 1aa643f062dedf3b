import { expect, test } from "vitest";
import { FactlineError, LIMITS } from "../../src/index.js";
import { objectsOf, open, openMemory } from "../support/open.js";

const home = { subject: "Edda", predicate: "located_in", object: "Vell" };

test.each([
  ["assert", { ...home, predicate: "adores" }, /^predicate: "adores" is not a predicate/],
  ["assert", { ...home, eventTime: "2025-02-30" }, /^eventTime: "2025-02-30" is not a real date/],
  ["assert", { ...home, validFrom: new Date(Number.NaN) }, /^validFrom: /],
  ["assert", { ...home, validFrom: "2025-01-01T25:00" }, /^validFrom: /],
  ["assert", { ...home, validFrom: "2025-06-01", validTo: "2025-01-01" }, /^validTo: .* is not after validFrom/],
  ["assert", { ...home, subject: " " }, /^subject: /],
  ["assert", { ...home, subject: "\ufdfa".repeat(400) }, /^subject: /],
  ["assert", { ...home, object: undefined }, /^object: is missing/],
  ["assert", { ...home, topic: "summer" }, /^topic: located_in takes no topic/],
  ["assert", { ...home, predicate: "prefers", topic: "_" }, /^topic: /],
  ["assert", { ...home, source: "rumour" }, /^source: /],
  ["assert", { ...home, confidence: 2 }, /^confidence: /],
  ["assert", { ...home, validfrom: "2025-01-01" }, /validfrom/],
  ["assert", { ...home, predicate: "born_on", object: "1990-13-01" }, /^object: .* is not a real date/],
  ["assert", [home, { ...home, predicate: "sibling_of", object: "EDDA" }], /^object: .* both are Edda/],
  ["assert", [home, { ...home, eventTime: "soon" }], /^\[1\]\.eventTime: /],
  ["assert", [], /^claims: is empty/],
  ["assert", undefined, /^claim: is missing/],
  ["remember", { text: " \n" }, /^text: is empty/],
  ["remember", { text: "half \ud83d" }, /^text: .* not valid Unicode/],
  ["remember", {}, /^text: is missing/],
  ["remember", "Edda lives in Vell.", /^note: /],
  ["remember", { text: "Edda lives in Vell.", claims: [{ ...home, predicate: "lives" }] }, /^claims\[0\]\.predicate: /],
  ["current", { asOf: "last week" }, /^asOf: /],
  ["current", { limit: 0 }, /^limit: /],
  ["current", null, /^argument: /],
  ["history", { cursor: "page 2" }, /^cursor: /],
])("%s(%j) names the field and writes nothing", async (verb, input, message) => {
  const factline = await open();
  const memory = await openMemory();
  const error = await memory[verb](input).catch((error) => error);
  expect(error).toBeInstanceOf(FactlineError);
  expect(error).toMatchObject({ code: "invalid_input", message: expect.stringMatching(message) });
  expect(await factline.scopes()).not.toContain(memory.scope);
});

test.each([undefined, "", "  ", 7])("%j is not a scope", async (id) => {
  const factline = await open();
  expect(() => factline.scope(id as string)).toThrow(/^scope: /);
});

test("names at the limit fit the indexes", async () => {
  const longest = (character: string) => character.repeat(LIMITS.nameLength);
  const memory = (await open()).scope(`${Date.now()}${longest("界")}`.slice(0, LIMITS.nameLength));
  const claim = { subject: longest("語"), predicate: "uses", object: longest("漢"), topic: longest("字") } as const;
  await memory.remember({ text: "Long.", claims: [claim], noteId: longest("名"), conversation: longest("話") });
  expect(objectsOf(await memory.current(claim))).toEqual([claim.object]);
});

test.each(["'}) DETACH DELETE n //", "`$scope` {{types}} $&", 'O\'Neil \\ "Jr"', "__proto__", "a\u0000b", "李雷 🙂"])(
  "%j is only ever a name",
  async (name) => {
    const memory = await openMemory();
    await memory.assert({ subject: name, predicate: "has_attribute", topic: name, object: name, noteId: name });
    expect((await memory.trace({ subject: name, topic: name, object: name })).facts).toMatchObject([
      { subject: name, object: name, noteId: name },
    ]);
  },
);

test("a signal that has fired writes nothing", async () => {
  const memory = await openMemory();
  const signal = AbortSignal.abort();
  await expect(memory.assert({ ...home, predicate: "owns", signal })).rejects.toMatchObject({ code: "aborted" });
  await expect(memory.remember({ text: "Hello.", signal })).rejects.toMatchObject({ code: "aborted" });
  await expect(memory.current({ signal })).rejects.toMatchObject({ code: "aborted" });
  expect((await memory.status()).episodes).toBe(0);
});
