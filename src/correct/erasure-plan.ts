import { unique, uniqueBy } from "../collections.js";
import { NameFinder } from "../english/name-finder.js";
import { FactlineError } from "../errors.js";
import { type Blanking, claimsWithWord, entitiesWithWord, episodesWithWord } from "../graph/erasure.js";
import { entitiesByKey, type LoggedClaim, type ScopeSettings, type ScopeTransaction } from "../graph/index.js";
import { logOfNotes } from "../graph/log.js";
import { resolveEntity } from "../scope/context.js";
import type { EntityRef } from "../scope/fields.js";
import { type Alias, entitiesOf, keyOf, SELF, shownName, type Term } from "../timeline/index.js";

const HINTS = 5;

/** Everything in a scope that is about one entity, or that holds its name. */
export interface ErasurePlan {
  readonly claims: readonly LoggedClaim[];
  /** The ids of claims about others whose sentence speaks of it too. */
  readonly sentences: readonly string[];
  readonly episodes: readonly (Blanking & { readonly noteId: string })[];
  /** Notes that cannot be kept in part: their id holds the name, or they have yet to be read. */
  readonly notes: readonly string[];
  readonly aliases: readonly Alias[];
  /** The scope's settings without it. */
  readonly settings: ScopeSettings;
  readonly namesakes: string[];
}

export async function planErasure(tx: ScopeTransaction, given: EntityRef): Promise<ErasurePlan> {
  const entity = resolveEntity(tx, given);
  const spellings = tx.naming().spellings(entity.key);
  const nodes = await entitiesByKey(tx, spellings);
  if (nodes.length === 0) throw await noSuchEntity(tx, entity);
  const written = [...nodes, ...tx.aliases.flatMap(({ from, to }) => [from, to])];
  const names = unique(
    written.filter(({ key }) => key !== SELF.key && spellings.includes(key)).map(({ name }) => keyOf(name)),
  );
  const words = names.map(longestWordOf);
  const finder = new NameFinder(names);

  const possessions = new NameFinder(names.map((name) => `${name}'s`));
  const alike = (await entitiesWithWord(tx, words)).filter(({ name }) => finder.isIn(name));
  const keys = new Set([...spellings, ...alike.filter(({ name }) => possessions.isIn(name)).map(({ key }) => key)]);
  const others = alike.filter(({ key }) => !keys.has(key));
  const twins = others.filter(({ name }) => names.includes(keyOf(name))).map(({ key }) => key);
  const longer = new NameFinder(others.filter(({ key }) => !twins.includes(key)).map(({ name }) => name));
  /** "York" is not in "New York", nor in a text that is known to be about another York. */
  const isNamedIn = (text: string | null, about: readonly string[] = []): boolean =>
    text !== null && !about.some((key) => twins.includes(key)) && finder.isIn(longer.removeFrom(text));

  const candidates = await claimsWithWord(tx, words, [...keys]);
  const isAboutIt = (claim: LoggedClaim): boolean =>
    keysOf(claim).some((key) => keys.has(key)) ||
    [claim.topic, claim.objectKind === "value" ? (claim.object?.name ?? null) : null].some((text) =>
      isNamedIn(text, keysOf(claim)),
    );
  const own = candidates.filter(isAboutIt);
  const ownNotes = unique(own.map(({ noteId }) => noteId));
  const ownEpisodes = new Set(own.map(({ episodeId }) => episodeId));
  const ownSentences = new Set(own.flatMap(({ sentence }) => sentence ?? []));

  const found = await episodesWithWord(tx, { words, noteIds: ownNotes, keys: [...keys, ...twins] });
  const naming = found.filter(
    ({ episode: { id, text, noteId, speaker, origin, conversation, error }, mentions }) =>
      ownEpisodes.has(id) ||
      mentions.some((key) => keys.has(key)) ||
      [text, noteId, speaker, origin, conversation, error].some((field) => isNamedIn(field, mentions)),
  );
  const notes = unique(
    naming
      .filter(({ episode }) => isNamedIn(episode.noteId) || (episode.state !== "read" && episode.retractedAt === null))
      .map(({ episode }) => episode.noteId),
  );
  const unless = (text: string | null): string | null => (isNamedIn(text) ? null : text);

  return {
    claims: uniqueBy([...own, ...(await logOfNotes(tx, notes))], ({ id, recordedAt }) => `${id} ${recordedAt}`),
    sentences: [...candidates, ...(await logOfNotes(tx, ownNotes))]
      .filter((claim) => ownSentences.has(claim.sentence ?? "") || isNamedIn(claim.sentence, keysOf(claim)))
      .map(({ id }) => id),
    episodes: naming.map(({ episode: { id, noteId, speaker, origin, conversation } }) => ({
      id,
      noteId,
      kept: { speaker: unless(speaker), origin: unless(origin), conversation: unless(conversation) },
    })),
    notes,
    aliases: tx.aliases.filter(
      ({ kind, from, to, noteId }) =>
        (noteId !== null && notes.includes(noteId)) ||
        [from, to].some(({ key, name }) => (kind === "entity" ? keys.has(key) : isNamedIn(name))),
    ),
    settings: {
      about: unless(tx.settings.about),
      topics: tx.settings.topics.filter((topic) => !isNamedIn(topic)),
      slots: tx.settings.slots.filter(
        ({ name, alsoCalled = [] }) => ![name, ...alsoCalled].some((word) => isNamedIn(word)),
      ),
    },
    namesakes: others.map(({ name }) => name).sort(),
  };
}

function keysOf(claim: LoggedClaim): string[] {
  return entitiesOf(claim).map(({ key }) => key);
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
