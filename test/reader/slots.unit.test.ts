import { expect, test } from "vitest";
import { PREDICATE_NAMES, SLOTS } from "../../predicates/index.js";
import { topicJoins } from "../../src/derive/topics.js";
import { Slots } from "../../src/english/slots.js";
import { declaredSlots } from "../../src/scope/options.js";
import { topicOf } from "../../src/timeline/index.js";

const catalogue = new Slots();

test("each word of the catalogue is spelled as a topic, and finds its own slot", () => {
  const strays = SLOTS.flatMap(({ name, predicate, alsoCalled = [] }) =>
    [name, ...alsoCalled].filter((word) => word !== topicOf(word) || catalogue.named(word, predicate)?.name !== name),
  );
  expect(strays).toEqual([]);
  expect(SLOTS.filter(({ endsWith }) => endsWith && !catalogue.named(endsWith))).toEqual([]);
  expect(PREDICATE_NAMES).toHaveLength(24);
});

test("slots that share a word stay apart", () => {
  expect(catalogue.wordingsOf("phone")).not.toContain("phone number");
  expect(catalogue.wordingsOf("account type")).not.toContain("account number");
  expect(catalogue.wordingsOf("seats")).not.toContain("seat");
});

test("a scope's word for a catalogued slot becomes its name, and two such words are two slots", () => {
  expect(new Slots(["db"]).named("database")).toMatchObject({ name: "db", predicate: "uses" });
  expect(new Slots(["status", "stage"]).wordingsOf("status")).not.toContain("stage");
});

test("a declared slot takes what it leaves out from the catalogue", () => {
  const { slots } = declaredSlots([{ name: "Car", values: "many" }]);
  expect(slots).toMatchObject([{ name: "car", predicate: "uses", values: "many" }]);
});

test.each([
  [{ name: "plugin", predicate: "adores" }, /"plugin".*"adores" is not a predicate/],
  [{ name: "plugin", predicate: "owns" }, /"plugin".*owns takes no topic/],
  [{ name: "plugin" }, /"plugin".*predicate: is missing/],
  [{ name: "plugin", predicate: "uses", many: true }, /"plugin".*many/],
  [{ name: "plugin", predicate: "uses", endsWith: "moon" }, /"plugin".*no slot "moon"/],
])("declaring %j is refused", (slot, message) => expect(() => declaredSlots([slot])).toThrow(message));

test.each([
  ["a reader's other word joins the slot's name", { gp: false }, ["gp → doctor"]],
  ["a caller's topics are left alone", { gp: true, doctor: true }, []],
  ["a reader's words join the one that the caller uses", { gp: true, doctor: false }, ["doctor → gp"]],
])("%s", (_, uses, expected) => {
  const joins = topicJoins(catalogue.wordingsOf("gp"), true, new Map(Object.entries(uses)));
  expect(joins.map(({ from, to }) => `${from.key} → ${to.key}`)).toEqual(expected);
});
