import { uniqueBy } from "../collections.js";
import { tiesBetween } from "../relations/index.js";
import { listed, sentences } from "./answer-text.js";
import type { Finding, Inquiry } from "./finding.js";

export function isAboutRelation({ asked, read }: Inquiry): boolean {
  return read?.operation === "relation" || /\b(related|relation(ship)?|connected)\b/i.test(asked.text);
}

/** What the first that the question names is to the second. */
export async function relate({ asked, around, voice }: Inquiry): Promise<Finding | undefined> {
  const named = asked.starts.filter(({ isSure }) => isSure).sort((a, b) => a.start - b.start);
  // The last two, since "Remind me how Joss is related to Edda" is not about me.
  const [second, first] = uniqueBy(named.reverse(), ({ entities }) => entities[0]?.key);
  const [other, entity] = [first?.entities[0], second?.entities[0]];
  if (!first || !second || !other || !entity) return undefined;
  const ties = await tiesBetween(around.view, entity, other);
  if (ties.length === 0) return undefined;

  const values = ties.map(({ name }) => name);
  const roles = listed(values, ties.filter(({ assumes }) => assumes).length > 1 ? "or" : "and");
  return {
    query: {
      operation: "relation",
      paths: [second, first].map(({ text }) => ({ start: text, steps: [] })),
      when: null,
    },
    text: sentences(`${voice.says(other, "is")} ${voice.possessive(entity)} ${roles}`, voice.paths(ties)),
    values,
    results: ties,
  };
}
