import { unique } from "../collections.js";
import { derive } from "../derive/derive.js";
import { DEFAULT_TOPICS } from "../derive/topics.js";
import { isUnnamedRelative } from "../english/kin-words.js";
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
  type WriteTransaction,
} from "../graph/index.js";
import { type Fact, factOf } from "../scope/facts.js";
import type { EntityRef } from "../scope/fields.js";
import { type Alias, isKnown, keyOf, Naming, type Term, topicOf } from "../timeline/index.js";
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

export async function join(tx: WriteTransaction, kind: Kind, given: [EntityRef, EntityRef]): Promise<AliasChange> {
  let [from, to] = [await termFor(tx, kind, given[0]), await termFor(tx, kind, given[1])];
  if (from.key === to.key)
    throw new FactlineError("invalid_input", `from and to are both "${to.name}". Give two names.`);
  const inForce = tx.aliases.filter((alias) => alias.kind === kind && isKnown(alias));
  const manual = Naming.of(inForce.filter(({ automatic }) => !automatic));
  if (manual.spellings(to.key, kind).includes(from.key))
    return { kind, from: from.name, to: to.name, withdrawn: [], added: [] };
  if (kind === "topic" && DEFAULT_TOPICS.includes(manual.topic(from.key))) [from, to] = [to, from];
  // What the caller says takes the place of a guess at the same name, and of a guess the other way round.
  const guesses = inForce.filter(
    (alias) =>
      alias.automatic && (alias.from.key === from.key || (alias.from.key === to.key && alias.to.key === from.key)),
  );

  const keys = [from, to].flatMap(({ key }) => tx.naming().spellings(key, kind));
  const isUsed =
    kind === "entity"
      ? (await entitiesByKey(tx, keys)).length > 0
      : DEFAULT_TOPICS.includes(to.key) || (await claimsByTopic(tx, keys)).length > 0;
  if (!isUsed) {
    const message = `The scope "${tx.scope}" has no ${kind} "${from.name}" and no ${kind} "${to.name}". One of the two must exist.`;
    throw new FactlineError("not_found", message);
  }
  return observe(tx, { kind, from, to }, keys, async () => {
    await retractAliases(tx, guesses);
    await addAlias(tx, { kind, from, to, noteId: null });
    await derive(tx, { aliases: [...guesses, { kind, from, to }] });
  });
}

/** With no second name, undoes the aliases that make `from` another name for something. */
export async function part(tx: WriteTransaction, kind: Kind, given: [EntityRef, EntityRef?]): Promise<AliasChange> {
  const from = await termFor(tx, kind, given[0]);
  const to = given[1] === undefined ? undefined : await termFor(tx, kind, given[1]);
  const aliases = tx.aliases.filter((alias) => {
    const ends = [isUnnamedRelative(alias.from) ? keyOf(alias.from.name) : alias.from.key, alias.to.key];
    const fits = to ? ends.includes(from.key) && ends.includes(to.key) && from.key !== to.key : ends[0] === from.key;
    return alias.kind === kind && isKnown(alias) && fits;
  });
  const [first] = aliases;
  if (!first) {
    const message = `The scope "${tx.scope}" has no ${kind} alias from "${from.name}"${to ? ` to "${to.name}"` : ""}. See \`factline aliases\`.`;
    throw new FactlineError("not_found", message);
  }
  const keys = unique(aliases.flatMap((alias) => tx.naming().spellings(alias.from.key, kind)));
  return observe(tx, first, keys, async () => {
    await retractAliases(tx, aliases, true);
    await derive(tx, { aliases });
    if (kind === "entity") await resetEntities(tx, unique(aliases.map((alias) => alias.to.key)));
  });
}

export async function termFor(tx: ScopeTransaction, kind: Kind, given: EntityRef): Promise<Term> {
  if (kind === "topic") {
    const topic = topicOf(typeof given === "string" ? given : given.name);
    return { key: topic, name: topic };
  }
  const term = entityOf(given, selfOf({ speaker: null, about: tx.settings.about }));
  const [stored] = await entitiesByKey(tx, [term.key]);
  return { key: term.key, name: stored?.name ?? term.name };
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
