import { InMemoryStore, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { FactlineStore } from "../../src/langchain/index.js";
import { newScope, objectsOf, open } from "../support/open.js";
import { scripted } from "../support/scripted.js";

const script = { "I live in Marrow.": "I | located in | Marrow", "I moved to Vell.": "I | located in | Vell" };
const storeOf = async () => new FactlineStore(await open({ model: scripted(script) }), { prefix: newScope() });

test("it answers as LangGraph's own store does", async () => {
  const answersOf = async (store) => {
    await store.put(["users", "edda"], "prefs", { theme: "dark", size: 1 });
    await store.put(["users", "edda"], "prefs", { theme: "light", size: 3, nested: { list: [1, null] } });
    await store.put(["users", "edda", "work"], "empty", {});
    await store.put(["users", "joss"], "prefs", { theme: "dark", size: 2 }, false);
    await store.put(["users", "joss"], "gone", { size: 9 });
    await store.delete(["users", "joss"], "gone");
    await store.delete(["users", "joss"], "never there");
    const found = async (prefix, options) =>
      (await store.search(prefix, options))
        .map(({ namespace, key, value }) => JSON.stringify([namespace, key, value]))
        .sort();
    const prefs = await store.get(["users", "edda"], "prefs");
    return [
      prefs.value,
      prefs.createdAt <= prefs.updatedAt,
      await store.get(["users", "joss"], "gone"),
      await found(["users"]),
      await found(["users", "edda"]),
      await found([], { filter: { size: { $gte: 2 }, theme: "dark" } }),
      (await found(["users"], { offset: 1, limit: 1 })).length,
      await store.listNamespaces({ prefix: ["users"], maxDepth: 2 }),
      await store.listNamespaces({ suffix: ["*", "work"] }),
    ];
  };
  expect(await answersOf(await storeOf())).toEqual(await answersOf(new InMemoryStore()));
});

test("in a graph, a search leaves out the item that a later one has outdated", async () => {
  const store = await storeOf();
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("keep", async ({ messages: [{ id, text }] }, { store }) => {
      await store.put(["edda"], id, { memory: text });
      const found = await store.search(["edda"], { query: "Where do I live, or have I moved?" });
      return { messages: [{ role: "assistant", content: found.map(({ value }) => value.memory).join() }] };
    })
    .addEdge(START, "keep")
    .compile({ store });
  for (const content of Object.keys(script))
    expect((await graph.invoke({ messages: [{ role: "user", content }] })).messages.at(-1).text).toBe(content);
  expect(objectsOf(await store.memory(["edda"]).history())).toEqual(["Marrow", "Vell"]);
});
