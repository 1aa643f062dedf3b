import type { z } from "zod";
import type { ScopeTransaction } from "../graph/index.js";
import type { ScopeContext } from "../scope/context.js";
import { type CallOptions, parse } from "../scope/fields.js";
import { type EntityDetails, type EntityQuery, inspectEntity, inspectEntitySchema } from "./inspect-entity.js";
import { type FactDetails, type FactQuery, inspectFact, inspectFactSchema } from "./inspect-fact.js";
import { inspectNote, inspectNoteSchema, type NoteDetails, type NoteQuery } from "./inspect-note.js";
import { type Overview, type OverviewQuery, overview, overviewSchema } from "./overview.js";
import { type Found, type SearchQuery, search, searchSchema } from "./search.js";

export type { DisputedFact } from "./inspect-entity.js";
export type { EntitySummary, NoteSummary } from "./summaries.js";
export type {
  EntityDetails,
  EntityQuery,
  FactDetails,
  FactQuery,
  Found,
  NoteDetails,
  NoteQuery,
  Overview,
  OverviewQuery,
  SearchQuery,
};

/** For a person who looks through a memory. None of these calls a model, or counts as a use. */
export interface Browsing {
  /** What holds now, a page of subjects at a time. A page costs the same however many follow. */
  overview(query?: OverviewQuery & CallOptions, options?: CallOptions): Promise<Overview>;
  /** Finds names and values by any part of them, and notes by the beginnings of their words. */
  search(query: SearchQuery & CallOptions, options?: CallOptions): Promise<Found>;
  inspectEntity(query: EntityQuery & CallOptions, options?: CallOptions): Promise<EntityDetails>;
  inspectFact(query: FactQuery & CallOptions, options?: CallOptions): Promise<FactDetails>;
  /** Its latest version, even if that is retracted. */
  inspectNote(query: NoteQuery & CallOptions, options?: CallOptions): Promise<NoteDetails>;
}

export function browsing(context: ScopeContext): Browsing {
  const reading =
    <Schema extends z.ZodType, Result>(
      schema: Schema,
      work: (tx: ScopeTransaction, query: z.output<Schema>) => Promise<Result>,
    ) =>
    async (given: CallOptions = {}, options?: CallOptions): Promise<Result> => {
      const query = parse(schema, given);
      return context.read((tx) => work(tx, query), given.signal ?? options?.signal);
    };
  return {
    overview: reading(overviewSchema, overview),
    search: reading(searchSchema, search),
    inspectEntity: reading(inspectEntitySchema, inspectEntity),
    inspectFact: reading(inspectFactSchema, inspectFact),
    inspectNote: reading(inspectNoteSchema, inspectNote),
  };
}
