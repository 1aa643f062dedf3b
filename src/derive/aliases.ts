import { unique } from "../collections.js";
import { isUnnamedRelative } from "../english/kin-words.js";
import { addAlias, retractAliases, type WriteTransaction } from "../graph/index.js";
import { namesInUse } from "../graph/names.js";
import { type Alias, type Claim, entitiesOf, isKnown, Naming } from "../timeline/index.js";
import type { Ambiguity, Join, Ruling } from "./join.js";
import { bearsOnRelatives, ruleOnRelatives } from "./relatives.js";
import { formsOf, ruleOnNames } from "./short-names.js";
import { ruleOnTopics, wordingsOf } from "./topics.js";

/**
 * Makes the automatic aliases what the claims now call for, wherever these claims or these aliases could have changed
 * that. They depend on which claims and aliases there are, and never on their order. Returns the aliases that changed.
 */
export async function reviseAutomaticAliases(
  tx: WriteTransaction,
  claims: readonly Claim[],
  aliases: readonly Join[],
): Promise<{ changed: Join[]; ambiguities: Ambiguity[] }> {
  const inForce = (): Alias[] => tx.aliases.filter((alias) => isKnown(alias));
  const manual = inForce().filter(({ automatic }) => !automatic);
  const naming = Naming.of(manual);
  const mayJoin = (join: Join): boolean =>
    !naming.spellings(join.from.key, join.kind).includes(join.to.key) &&
    !manual.some(({ kind, from }) => kind === join.kind && from.key === join.from.key) &&
    !tx.aliases.some((alias) => isParting(alias) && isSamePair(alias, join));
  const endsOf = (kind: Alias["kind"]): Join["from"][] =>
    aliases.flatMap((alias) => (alias.kind === kind ? [alias.from, alias.to] : []));

  const forms = formsOf([...claims.flatMap(entitiesOf), ...endsOf("entity")]);
  const touched = [...claims.flatMap(({ topic }) => topic ?? []), ...endsOf("topic").map(({ key }) => key)];
  const wordings = wordingsOf(tx.slots, touched);
  const inUse = await namesInUse(tx, forms, unique(wordings.flat()));
  const names = await ruleOnNames(tx, forms, inUse.names, naming);
  const topics = ruleOnTopics(tx.slots, wordings, inUse.topics);
  const changed = [...(await enforce(tx, names, mayJoin)), ...(await enforce(tx, topics, mayJoin))];
  if (claims.some(bearsOnRelatives) || [...aliases, ...changed].some(({ kind }) => kind === "entity")) {
    const others = inForce().filter(({ automatic, from }) => !automatic || !isUnnamedRelative(from));
    changed.push(...(await enforce(tx, await ruleOnRelatives(tx, others, mayJoin), mayJoin)));
  }
  return { changed, ambiguities: names.ambiguities.filter(({ name }) => tx.naming().entity(name).key === name.key) };
}

/** A caller has said that the two are not one. */
export function isParting(alias: Alias): boolean {
  return alias.automatic ? alias.overruled === true : !isKnown(alias);
}

function isSamePair(a: Join, b: Join): boolean {
  const isFrom = a.from.key === b.from.key || (isUnnamedRelative(a.from) && a.from.name === b.from.name);
  return (
    a.kind === b.kind && ((isFrom && a.to.key === b.to.key) || (a.from.key === b.to.key && a.to.key === b.from.key))
  );
}

async function enforce(tx: WriteTransaction, ruling: Ruling, mayJoin: (join: Join) => boolean): Promise<Join[]> {
  const wanted = ruling.joins.filter(mayJoin);
  const present = tx.aliases.filter((alias) => alias.automatic && isKnown(alias) && ruling.governs(alias));
  const lacking = <Item extends Join>(some: readonly Item[], others: readonly Join[]): Item[] =>
    some.filter((one) => !others.some(({ from, to }) => from.key === one.from.key && to.key === one.to.key));
  const [dropped, made] = [lacking(present, wanted), lacking(wanted, present)];
  await retractAliases(tx, dropped);
  for (const join of made) await addAlias(tx, { ...join, noteId: null, automatic: true });
  return [...dropped, ...made];
}
