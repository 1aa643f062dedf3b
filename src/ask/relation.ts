import { uniqueBy } from "../collections.js";
import { isInside } from "../english/phrases.js";
import type { Inquiry, Outcome } from "./inquiry.js";
import { has } from "./question.js";
import { listed, sentences } from "./voice.js";

/** What the first that the question names is to the second, if it asks nothing else. */
export async function relate({ question, reading, graph, voice, now }: Inquiry): Promise<Outcome | undefined> {
  if (reading.query?.operation !== "relation" && !has(question.words, "relation")) return undefined;
  const named = question.starts.filter(({ isImplied }) => !isImplied).sort((a, b) => b.start - a.start);
  // The last two, since "Remind me how Joss is related to Edda" is not about me.
  const [second, first] = uniqueBy(named, ({ entities }) => entities[0]?.key);
  const [other, entity] = [first?.entities[0], second?.entities[0]];
  if (!first || !second || !other || !entity) return undefined;
  const left = question.words.filter(
    (word) => word.need !== "may" && word.markers.length === 0 && !isInside(word, first) && !isInside(word, second),
  );
  const results = left.some(({ need }) => need === "must") ? [] : await graph.between(entity, other);
  if (results.length === 0) return undefined;

  const values = results.map(({ name }) => name);
  const roles = listed(values, results.filter(({ assumes }) => assumes).length > 1 ? "or" : "and");
  const paths = [second, first].map(({ text }) => ({ start: text, steps: [] }));
  return {
    query: { operation: "relation", selection: "holding", paths, when: null },
    text: sentences(`${voice.says(other, "is")} ${voice.possessive(entity)} ${roles}`, voice.paths(results)),
    ...{ values, results, at: now },
    ignored: left.map(({ text }) => text),
  };
}
