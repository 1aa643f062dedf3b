import { groupBy, unique, uniqueBy } from "../collections.js";
import { type Blanking, claimsWithWord, episodesWithWord } from "../graph/erasure.js";
import type { Episode, LoggedClaim, ScopeSettings, ScopeTransaction } from "../graph/index.js";
import { logOfNotes } from "../graph/log.js";
import type { EntityRef } from "../scope/fields.js";
import { type Alias, entitiesOf } from "../timeline/index.js";
import { type Identity, identityOf, type Presence } from "./identity.js";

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
  /** The ids of the notes that may speak of it, and may not. */
  readonly undecided: string[];
}

interface Found {
  readonly episode: Episode;
  /** Those of the entity's keys and of its twins' that the episode is known to speak of. */
  readonly mentions: readonly string[];
}

export async function planErasure(tx: ScopeTransaction, given: EntityRef): Promise<ErasurePlan> {
  const identity = await identityOf(tx, given);
  const { keys, words, twins, isIn } = identity;

  const candidates = await claimsWithWord(tx, words, [...keys]);
  const inClaim = (claim: LoggedClaim): Presence => {
    if (keysOf(claim).some((key) => keys.has(key))) return "yes";
    const value = claim.objectKind === "value" ? claim.object?.name : null;
    return surest([claim.topic, value].map((text) => isIn(text, keysOf(claim))));
  };
  const own = candidates.filter((claim) => inClaim(claim) === "yes");
  const ownNotes = unique(own.map(({ noteId }) => noteId));
  const ownEpisodes = new Set(own.map(({ episodeId }) => episodeId));
  const ownSentences = new Set(own.flatMap(({ sentence }) => sentence ?? []));

  const found = await episodesWithWord(tx, { words, noteIds: ownNotes, keys: [...keys, ...twins] });
  const presences = presencesIn(found, identity);
  const naming = found
    .filter(({ episode }) => ownEpisodes.has(episode.id) || presences.get(episode.id) === "yes")
    .map(({ episode }) => episode);
  const isNamed = (text: string | null | undefined): boolean => isIn(text) === "yes";
  const notes = unique(
    naming
      .filter(({ noteId, state, retractedAt }) => isNamed(noteId) || (state !== "read" && retractedAt === null))
      .map(({ noteId }) => noteId),
  );
  // In a note that is known to speak of it, a short form or a namesake's name is its own.
  const inItsNote = (text: string | null): boolean => isIn(text, [...keys]) === "yes";
  const unless = (text: string | null): string | null => (inItsNote(text) ? null : text);
  const blanked = new Set(naming.map(({ id }) => id));
  const beside = await logOfNotes(tx, unique(naming.map(({ noteId }) => noteId)));
  const perhaps = found.filter(({ episode: { id, noteId } }) =>
    blanked.has(id) ? inItsNote(noteId) : presences.get(id) === "perhaps",
  );
  const namesOthers = (claim: LoggedClaim): boolean =>
    entitiesOf(claim).some(({ name }) => isIn(name, keysOf(claim)) === "perhaps");
  const unsure = candidates.filter(
    (claim) => inClaim(claim) === "perhaps" || (inClaim(claim) === "no" && namesOthers(claim)),
  );

  return {
    claims: uniqueBy([...own, ...(await logOfNotes(tx, notes))], ({ id, recordedAt }) => `${id} ${recordedAt}`),
    sentences: [...candidates, ...beside]
      .filter(
        ({ sentence, episodeId }) =>
          ownSentences.has(sentence ?? "") || (blanked.has(episodeId) && inItsNote(sentence)),
      )
      .map(({ id }) => id),
    episodes: naming.map(({ id, noteId, speaker, origin, conversation, replacesNotes }) => ({
      id,
      noteId,
      kept: {
        ...{ speaker: unless(speaker), origin: unless(origin), conversation: unless(conversation) },
        replacesNotes: replacesNotes?.some(isNamed) ? null : replacesNotes,
      },
    })),
    notes,
    aliases: tx.aliases.filter(
      ({ kind, from, to, noteId }) =>
        (noteId !== null && notes.includes(noteId)) ||
        [from, to].some(({ key, name }) => (kind === "entity" ? keys.has(key) : isNamed(name))),
    ),
    settings: {
      about: isNamed(tx.settings.about) ? null : tx.settings.about,
      topics: tx.settings.topics.filter((topic) => !isNamed(topic)),
      slots: tx.settings.slots.filter(({ name, alsoCalled = [] }) => ![name, ...alsoCalled].some(isNamed)),
    },
    namesakes: identity.namesakes.map(({ name }) => name).sort(),
    undecided: unique([...perhaps.map(({ episode }) => episode), ...unsure].map(({ noteId }) => noteId)),
  };
}

/** By episode id. A name that runs over the end of one part of a note is in both parts. */
function presencesIn(found: readonly Found[], { keys, isIn }: Identity): Map<string, Presence> {
  const versions = groupBy(found, ({ episode }) => `${episode.recordedAt} ${episode.noteId}`);
  const entries = [...versions.values()].flatMap((unordered) => {
    const parts = unordered.toSorted((a, b) => a.episode.part - b.episode.part);
    return parts.map(({ episode, mentions }, index): [string, Presence] => {
      if (mentions.some((key) => keys.has(key))) return [episode.id, "yes"];
      const about = [...mentions, ...episode.entities.map(({ key }) => key)];
      const [before = "", text = "", after = ""] = [-1, 0, 1].map((step) => parts[index + step]?.episode.text ?? "");
      const cut = [
        [before, text],
        [text, after],
      ].flatMap((pair) => (pair.some((half) => isIn(half, about) === "yes") ? [] : pair.join("")));
      const { noteId, speaker, origin, conversation, error, metadata, entities, replacesNotes } = episode;
      const labels = [noteId, speaker, origin, conversation, error, metadata, ...(replacesNotes ?? [])];
      const own = [text, ...labels, ...entities.map(({ name }) => name)].map((field) => isIn(field, about));
      return [episode.id, cut.some((joined) => isIn(joined, about) === "yes") ? "yes" : surest(own)];
    });
  });
  return new Map(entries);
}

function surest(presences: readonly Presence[]): Presence {
  return (["yes", "perhaps"] as const).find((presence) => presences.includes(presence)) ?? "no";
}

function keysOf(claim: LoggedClaim): string[] {
  return entitiesOf(claim).map(({ key }) => key);
}
