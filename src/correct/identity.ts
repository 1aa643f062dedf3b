import { unique } from "../collections.js";
import { namesAlone, spellingIn } from "../english/grounding.js";
import { NameFinder } from "../english/name-finder.js";
import { isStopWord, withoutLegalForm } from "../english/words.js";
import { FactlineError } from "../errors.js";
import { entitiesWithWord, episodesWithWord } from "../graph/erasure.js";
import { claimsByObject, claimsBySubject, entitiesByKey, type ScopeTransaction } from "../graph/index.js";
import { resolveEntity } from "../scope/context.js";
import type { EntityRef } from "../scope/fields.js";
import { hasOwnKey, keyOf, SELF, shownName, type Term } from "../timeline/index.js";

const HINTS = 5;
/** The slots whose value leads to one person as surely as a name. Any value with an @ does too. */
const ADDRESSES = ["address", "email address", "phone number"];
const SHORTEST_ADDRESS = 6;

/** Whether a text speaks of an entity. */
export type Presence = "yes" | "perhaps" | "no";

/** The ways in which a text can speak of one entity, and who else it could mean by them. */
export interface Identity {
  /** Its keys, and those of what is named after it, as "Zelda's mother" is. */
  readonly keys: ReadonlySet<string>;
  /** The other entities whose name has one of its names in it, or is one. */
  readonly namesakes: readonly Term[];
  /** The keys of those of them who have the very name. */
  readonly twins: readonly string[];
  /** A text that speaks of it has one of these, in any case and perhaps inside a word. */
  readonly words: readonly string[];
  /** `about` are the keys of those whom the text is known to speak of. */
  isIn(text: string | null | undefined, about?: readonly string[]): Presence;
}

export async function identityOf(tx: ScopeTransaction, given: EntityRef): Promise<Identity> {
  const entity = resolveEntity(tx, given);
  const spellings = tx.naming().spellings(entity.key);
  const nodes = await entitiesByKey(tx, spellings);
  if (nodes.length === 0) throw await noSuchEntity(tx, entity);
  const written = [...nodes, ...tx.aliases.flatMap(({ from, to }) => [from, to])];
  const names = unique(
    written.filter(({ key }) => key !== SELF.key && spellings.includes(key)).map(({ name }) => keyOf(name)),
  );
  const isFirm = nodes.every(({ labels }) => labels.includes("Organization") || labels.includes("Place"));
  const shortForms = unique(names.flatMap((name) => (isFirm ? withoutLegalForm(name) : partsOf(name))));
  const addresses = await addressesOf(tx, spellings);
  const fullNames = names.filter((name) => name.includes(" "));

  const alike = await entitiesWithWord(tx, [...names.map(longestWordOf), ...shortForms]);
  const [byName, possessions] = [new NameFinder(names), new NameFinder(names.map((name) => `${name}'s`))];
  const keys = new Set([...spellings, ...alike.filter(({ name }) => possessions.isIn(name)).map(({ key }) => key)]);
  const others = alike.filter(({ key }) => !keys.has(key));
  const twins = others.filter(({ name }) => names.includes(keyOf(name)));
  // An alias such as "Mark" or "Will" is also a word, and the start of other people's names.
  const brief = names.filter((name) => fullNames.some((full) => full.split(" ").includes(name)));
  const isBrieflyIn = (text: string): boolean =>
    brief.some((name) => !isStopWord(name) && /^\p{Lu}/u.test(spellingIn(text, name) ?? "") && namesAlone(text, name));
  const whole = names.filter((name) => !brief.includes(name));
  const sure = new NameFinder([...whole, ...addresses.own, ...fullNames.flatMap(handlesOf)]);
  const unsure = new NameFinder([...shortForms, ...brief, ...addresses.shared, ...fullNames.flatMap(initialledOf)]);
  // "York" is not in "New York", and "Zelda" is not in "Zelda Quist".
  const isOwnForm = ({ name }: Term): boolean => [...names, ...shortForms].includes(keyOf(name));
  const longer = others.filter((other) => !isOwnForm(other)).map(({ name }) => name);
  const aroundName = new NameFinder(longer.filter((name) => byName.isIn(name)));
  const aroundShortForm = new NameFinder(longer.filter((name) => unsure.isIn(name)));

  return {
    keys,
    namesakes: others.filter(({ name }) => byName.isIn(name)),
    twins: twins.map(({ key }) => key),
    words: unique([...[...names, ...addresses.own, ...addresses.shared].map(longestWordOf), ...shortForms]),
    isIn(text, about = []) {
      if (!text) return "no";
      const isOurs = about.some((key) => keys.has(key));
      if (!isOurs && twins.some((twin) => hasOwnKey(twin) && about.includes(twin.key))) return "no";
      if (sure.isIn(aroundName.removeFrom(text)) || isBrieflyIn(text))
        return isOurs || twins.length === 0 ? "yes" : "perhaps";
      if (!unsure.isIn(aroundShortForm.removeFrom(text))) return "no";
      return isOurs ? "yes" : "perhaps";
    },
  };
}

/** Its addresses, apart from those that somebody else has too. */
async function addressesOf(
  tx: ScopeTransaction,
  keys: readonly string[],
): Promise<{ own: string[]; shared: string[] }> {
  const values = unique(
    (await claimsBySubject(tx, keys, ["has_attribute"])).flatMap((claim) => {
      const value = claim.object?.key ?? "";
      const isAddress = value.includes("@") || ADDRESSES.includes(tx.slots.of(claim)?.name ?? "");
      return isAddress && value.length >= SHORTEST_ADDRESS ? value : [];
    }),
  );
  const holders = values.length > 0 ? await claimsByObject(tx, values, ["has_attribute"]) : [];
  const isShared = (value: string): boolean =>
    holders.some(({ subject, object }) => object?.key === value && !keys.includes(subject.key));
  return { own: values.filter((value) => !isShared(value)), shared: values.filter(isShared) };
}

function partsOf(name: string): string[] {
  return name.includes("'s ") ? [] : name.split(/[ ,]+/).filter((word) => word.length > 2 && !isStopWord(word));
}

/** As a full name is written in an address or a handle: zelda.marsh, zelda_marsh, zeldamarsh. */
function handlesOf(name: string): string[] {
  return [".", "_", "-", ""].map((joint) => name.replaceAll(" ", joint));
}

/** zmarsh and zeldam. */
function initialledOf(name: string): string[] {
  const [first = "", last = ""] = [name.split(" ")[0], name.split(" ").at(-1)];
  return [first.slice(0, 1) + last, first + last.slice(0, 1)];
}

function longestWordOf(key: string): string {
  return key.split(/[ ']/).reduce((longest, word) => (word.length > longest.length ? word : longest));
}

async function noSuchEntity(tx: ScopeTransaction, { name }: Term): Promise<FactlineError> {
  const [finder, words] = [new NameFinder([name]), [longestWordOf(keyOf(name))]];
  const entities = (await entitiesWithWord(tx, words)).filter((other) => finder.isIn(other.name));
  const episodes = (await episodesWithWord(tx, { words, noteIds: [], keys: [] })).filter(({ episode }) =>
    finder.isIn(episode.text),
  );
  const hint = (label: string, items: readonly string[]): string =>
    items.length > 0 ? ` ${label}: ${unique(items).slice(0, HINTS).join(", ")}.` : "";
  const near = entities.map(shownName);
  const noteIds = episodes.map(({ episode }) => episode.noteId);
  return new FactlineError(
    "not_found",
    `The scope "${tx.scope}" has no entity "${name}".${hint("It has", near)}${hint("Notes that hold the name, which can be erased by id", noteIds)}`,
  );
}
