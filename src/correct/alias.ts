import { PREDICATES } from "../../predicates/index.js";
import { unique } from "../collections.js";
import { joinNames, partNames } from "../derive/joins.js";
import { reconcile } from "../derive/reconcile.js";
import { selfOf } from "../english/self.js";
import { FactlineError } from "../errors.js";
import { resetEntities } from "../graph/erasure.js";
import {
  addAlias,
  claimsByTopic,
  differenceOf,
  entitiesByKey,
  findFacts,
  retractAliases,
  type ScopeTransaction,
  type StoredFact,
} from "../graph/index.js";
import { type Fact, factOf } from "../scope/facts.js";
import type { EntityRef } from "../scope/fields.js";
import { type Alias, isKnown, type Term, topicOf } from "../timeline/index.js";
import { entityOf } from "../write/statements.js";

type Kind = Alias["kind"];

/** What joining or parting two names did to the facts. */
export interface AliasChange {
  kind: Kind;
  from: string;
  to: string;
  withdrawn: Fact[];
  added: Fact[];
}

const DEFAULT_TOPICS = Object.values(PREDICATES).flatMap(({ defaultTopic }) => defaultTopic ?? []);

export async function join(tx: ScopeTransaction, kind: Kind, given: [EntityRef, EntityRef]): Promise<AliasChange> {
  let [from, to] = [await termFor(tx, kind, given[0]), await termFor(tx, kind, given[1])];
  if (from.key === to.key)
    throw new FactlineError("invalid_input", `from and to are both "${to.name}". Give two names.`);
  const [sources, targets] = [tx.naming().spellings(from.key, kind), tx.naming().spellings(to.key, kind)];
  if (targets.includes(from.key)) return { kind, from: from.name, to: to.name, withdrawn: [], added: [] };
  // A claim that gives no topic gets its predicate's default after aliases are applied, so that topic must survive.
  if (kind === "topic" && DEFAULT_TOPICS.includes(sources[0] ?? "")) [from, to] = [to, from];

  const keys = [...sources, ...targets];
  const isUsed =
    kind === "entity"
      ? (await entitiesByKey(tx, keys)).length > 0
      : DEFAULT_TOPICS.includes(to.key) || (await claimsByTopic(tx, keys)).length > 0;
  if (!isUsed) {
    const message = `The scope "${tx.scope}" has no ${kind} "${from.name}" and no ${kind} "${to.name}". One of the two must exist.`;
    throw new FactlineError("not_found", message);
  }
  return observe(tx, { kind, from, to }, keys, async () => {
    if (kind === "entity") return joinNames(tx, { from, to, noteId: null });
    await addAlias(tx, { kind, from, to, noteId: null });
    await reconcileTopics(tx, keys);
  });
}

/** With no second name, undoes the aliases that make `from` another name for something. */
export async function part(tx: ScopeTransaction, kind: Kind, given: [EntityRef, EntityRef?]): Promise<AliasChange> {
  const from = await termFor(tx, kind, given[0]);
  const to = given[1] === undefined ? undefined : await termFor(tx, kind, given[1]);
  const aliases = tx.aliases.filter((alias) => {
    const ends = [alias.from.key, alias.to.key];
    const fits = to ? ends.includes(from.key) && ends.includes(to.key) && from.key !== to.key : ends[0] === from.key;
    return alias.kind === kind && isKnown(alias) && fits;
  });
  const [first] = aliases;
  if (!first) {
    const message = `The scope "${tx.scope}" has no ${kind} alias from "${from.name}"${to ? ` to "${to.name}"` : ""}. See \`factline aliases\`.`;
    throw new FactlineError("not_found", message);
  }
  const keys = tx.naming().spellings(from.key, kind);
  return observe(tx, first, keys, async () => {
    if (kind === "entity") {
      await partNames(tx, aliases);
      return resetEntities(tx, unique(aliases.map((alias) => alias.to.key)));
    }
    await retractAliases(
      tx,
      aliases.map(({ id }) => id),
    );
    await reconcileTopics(tx, keys);
  });
}

async function termFor(tx: ScopeTransaction, kind: Kind, given: EntityRef): Promise<Term> {
  if (kind === "topic") {
    const topic = topicOf(typeof given === "string" ? given : given.name);
    return { key: topic, name: topic };
  }
  const term = entityOf(given, selfOf({ speaker: null, about: tx.settings.about }));
  const [stored] = await entitiesByKey(tx, [term.key]);
  return { key: term.key, name: stored?.name ?? term.name };
}

async function reconcileTopics(tx: ScopeTransaction, topics: readonly string[]): Promise<void> {
  await reconcile(tx, { removed: await claimsByTopic(tx, topics) });
}

async function observe(
  tx: ScopeTransaction,
  { kind, from, to }: Pick<Alias, "kind" | "from" | "to">,
  keys: readonly string[],
  change: () => Promise<void>,
): Promise<AliasChange> {
  const subjects =
    kind === "entity"
      ? keys
      : unique((await claimsByTopic(tx, keys)).map(({ subject }) => tx.naming().entity(subject).key));
  const facts = (): Promise<StoredFact[]> =>
    findFacts(tx, { keys: subjects, direction: kind === "entity" ? "both" : "out" });
  const before = await facts();
  await change();
  const after = await facts();
  const { withdrawn, added } = differenceOf(before, after);
  const shown = (all: readonly StoredFact[], changed: readonly { id: string }[]): Fact[] => {
    const ids = new Set(changed.map(({ id }) => id));
    return all.filter(({ id }) => ids.has(id)).map((fact) => factOf(fact, tx.now));
  };
  return { kind, from: from.name, to: to.name, withdrawn: shown(before, withdrawn), added: shown(after, added) };
}
