// How the log is cut into parts that can each be compared with the edges alone.
import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy, unique } from "../collections.js";
import { dividersOf, largeFamilies, type Part, type ScopeTransaction } from "../graph/index.js";
import { subjectKeys } from "../graph/versions.js";
import { type Claim, FAMILIES, familyOf, type Naming } from "../timeline/index.js";
import { logAround } from "./compare.js";
import { everJoined } from "./groups.js";
import { endsOf } from "./replay.js";

const SUBJECTS_PER_PAGE = 200;
const DIVIDERS_PER_PART = 1000;

export function pagesOf<Key>(keys: readonly Key[], size = SUBJECTS_PER_PAGE): Key[][] {
  return Array.from({ length: Math.ceil(keys.length / size) }, (_, page) => keys.slice(page * size, (page + 1) * size));
}

/** Parts that cover the scope. A subject with thousands of topics or objects gets several. */
export async function partsOfScope(tx: ScopeTransaction, size = DIVIDERS_PER_PART): Promise<Part[]> {
  const joined = everJoined(tx.aliases);
  const large = await largeFamilies(tx, FAMILIES.filter(dividedBy), size);
  const parts: Part[] = [];
  for (const own of groupBy(large, ({ key }) => joined.spellings(key)[0]).values()) {
    const [keys, divided] = [joined.spellings(own[0].key), unique(own.map(({ family }) => family))];
    parts.push({ keys, families: FAMILIES.filter((family) => !divided.includes(family)) });
    for (const family of divided) {
      const whole = { keys, families: [family], by: dividedBy(family) };
      const dividers = unique([...(await dividersOf(tx, whole)), PREDICATES[family].defaultTopic ?? ""]);
      parts.push(...pagesOf(dividers, size).map((only) => ({ ...whole, only })));
    }
  }
  const done = new Set(parts.flatMap(({ keys }) => keys));
  const others = (await subjectKeys(tx)).filter((key) => !done.has(key));
  return [...pagesOf(others).map((keys) => ({ keys, families: FAMILIES })), ...parts];
}

/** The parts that hold every edge in which these claims have ever had a say. */
export async function partsReachedBy(tx: ScopeTransaction, claims: readonly Claim[]): Promise<Part[]> {
  const joined = everJoined(tx.aliases);
  const spell = (keys: readonly string[]): string[] => unique(keys.flatMap((key) => joined.spellings(key)));
  const parts: Part[] = [];
  for (const [family, own] of groupBy(claims, ({ predicate }) => familyOf(predicate))) {
    const [nearest, families] = [spell(own.flatMap(endsOf)), [family]];
    const ties = PREDICATES[family].symmetric ? await logAround(tx, { keys: nearest, families }) : [];
    const only = dividersIn(own, dividedBy(family), joined);
    for (const keys of pagesOf(spell([...nearest, ...ties.flatMap(endsOf)])))
      parts.push({ keys, families, ...(only && { by: dividedBy(family), only }) });
  }
  return parts;
}

/** Undefined if one of the claims names none, and so may reach them all. */
function dividersIn(claims: readonly Claim[], by: Part["by"], joined: Naming): string[] | undefined {
  const named = claims.flatMap(({ topic, object }) => (by === "topic" ? topic : object?.key) ?? []);
  if (!by || named.length < claims.length) return undefined;
  return unique(named.flatMap((key) => joined.spellings(key, by === "topic" ? "topic" : "entity")));
}

/** What keeps one subject's claims in a family from affecting one another, if anything does. */
function dividedBy(family: Predicate): Part["by"] {
  const { values, symmetric, manyWithoutTopic } = PREDICATES[family];
  if (symmetric || manyWithoutTopic || values === "one") return undefined;
  return values === "many" ? "objectKey" : "topic";
}
