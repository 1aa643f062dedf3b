import { PREDICATE_NAMES } from "../../predicates/index.js";
import { unique, uniqueBy } from "../collections.js";
import { stemsOf } from "../english/words.js";
import type { Choices } from "../reader/questions/query.js";
import { stepLine } from "../reader/questions/query-lines.js";
import type { Asked } from "./asked.js";
import { cuedDirection } from "./lexicon.js";
import type { Neighbourhood } from "./neighbourhood.js";

const MOST_SLOTS = 60;

/** What the model may build a query from. Undefined if the question links to nothing that has facts. */
export async function choicesFor(asked: Asked, around: Neighbourhood): Promise<Choices | undefined> {
  const entities = asked.starts.flatMap((start) => start.entities);
  await around.load(entities);
  if (!around.hasFacts(entities)) return undefined;

  const cued = PREDICATE_NAMES.filter((predicate) =>
    asked.words.some(({ start }) => cuedDirection(predicate, asked.text, start, 0)),
  );
  const rankOf = ({ topic }: { topic: string | null }): number =>
    topic === null ? 0 : 2 - Number(stemsOf(topic).some((stem) => asked.words.some((word) => word.stem === stem)));
  const slots = [
    ...around.slotsOf(entities).map(({ verb, inverse, topic }) => ({ verb, inverse, topic })),
    ...[...cued, "colleague" as const].map((verb) => ({ verb, inverse: false, topic: null })),
  ];
  return {
    starts: unique(asked.starts.map(({ text }) => text)),
    slots: uniqueBy(slots, stepLine)
      .sort((a, b) => rankOf(a) - rankOf(b))
      .slice(0, MOST_SLOTS),
    kin: unique(asked.kin.flatMap(({ key }) => [key, key.replace(/s$|ren$/, "")])),
  };
}
