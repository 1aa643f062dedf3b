import { ENTITY_KINDS, type EntityKind } from "../../predicates/index.js";
import type { Entity, Episode } from "../graph/index.js";
import { hasOwnKey, isoOf, type Source } from "../timeline/index.js";

export interface EntitySummary {
  name: string;
  /** There if it was given as `{ name, key }`. */
  key?: string;
  /** What its predicates imply. */
  kinds: EntityKind[];
}

export interface NoteSummary {
  noteId: string;
  /** In a list, only the part of a long note that was found. Null for an `assert`. */
  text: string | null;
  eventTime: string;
  recordedAt: string;
  source: Source;
  origin: string | null;
  speaker: string | null;
  state: Episode["state"];
}

export function entitySummaryOf(entity: Entity): EntitySummary {
  const kinds = ENTITY_KINDS.filter((kind) => entity.labels.includes(kind));
  return { name: entity.name, ...(hasOwnKey(entity) && { key: entity.key }), kinds };
}

export function noteSummaryOf(episode: Episode): NoteSummary {
  const { noteId, text, source, origin, speaker, state } = episode;
  const times = { eventTime: isoOf(episode.eventTime), recordedAt: isoOf(episode.recordedAt) };
  return { noteId, text, ...times, source, origin, speaker, state };
}
