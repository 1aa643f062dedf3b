import { z } from "zod";
import { ENTITY_KINDS, PREDICATE_NAMES } from "../../predicates/index.js";
import { LIMITS } from "../limits.js";
import { isoOf, PRECISIONS, SOURCES, STANCES } from "../timeline/index.js";

/** Version 2 only adds fields, so a line of version 1 is one of version 2 without them. */
export const FORMAT_VERSION = 2;

const instant = z.codec(z.iso.datetime(), z.number(), { decode: Date.parse, encode: isoOf });
/** Folding a name into its key can make it several times longer. */
const label = z.string().max(4 * LIMITS.nameLength);
const text = z.string().max(LIMITS.noteLength).nullable();
const count = z.int().min(0);
const term = z.object({ key: label, name: label });
const readAs = z.enum([...ENTITY_KINDS, "Thing"]).optional();
const logged = { recordedAt: instant, retractedAt: instant.nullable() };

const usage = z.object({
  uses: count.optional(),
  firstUsedAt: instant.optional(),
  lastUsedAt: instant.optional(),
  doubted: z.boolean().optional(),
  archivedAt: instant.optional(),
  markedAtNotes: count.optional(),
  foldedInto: z.object({ noteId: label, recordedAt: instant }).nullish(),
  repeats: count.optional(),
});

const slot = z.object({
  name: label,
  predicate: z.enum(PREDICATE_NAMES),
  values: z.enum(["one", "many"]).optional(),
  alsoCalled: z.array(label).readonly().optional(),
  core: z.boolean().optional(),
  endsWith: label.optional(),
});

const episode = z.object({
  part: count,
  text,
  digest: label,
  eventTime: instant,
  utcOffset: z.int(),
  source: z.enum(SOURCES),
  origin: label.nullable(),
  speaker: label.nullable(),
  conversation: label.nullable(),
  state: z.enum(["pending", "read", "failed"]),
  method: label.nullable(),
  error: text,
  entities: z.array(term).readonly().optional(),
  bearsOn: z
    .array(z.object({ sentence: z.string().max(LIMITS.noteLength), slot: label }))
    .readonly()
    .nullish(),
  metadata: z.string().max(LIMITS.metadataLength).refine(isJsonObject, "is not a JSON object").nullish(),
  replacesNotes: z.array(label).readonly().nullish(),
  replacesClaims: z.array(label).readonly().nullish(),
  confirms: label.nullish(),
  ...logged,
  usage: usage.nullable(),
});

const claim = z
  .object({
    id: label,
    subject: term,
    predicate: z.enum(PREDICATE_NAMES),
    object: term.nullable(),
    objectKind: z.enum(["entity", "value"]),
    topic: label.nullable(),
    stance: z.enum(STANCES),
    source: z.enum(SOURCES),
    confidence: z.number().min(0).max(1),
    eventTime: instant,
    utcOffset: z.int(),
    validFrom: instant.nullable(),
    validTo: instant.nullable(),
    precision: z.enum(PRECISIONS).nullable(),
    ongoing: z.boolean(),
    alongside: z.boolean(),
    sentence: text,
    method: label,
    ...logged,
    subjectReadAs: readAs,
    objectReadAs: readAs,
    unnamedRelative: label.optional(),
    follows: z.array(label).readonly().optional(),
    struck: z.boolean().optional(),
    pinned: z.boolean().optional(),
    /** Positions in the note's `episodes`: the one that first stated it, then any that restated it. */
    episodes: z.tuple([count], count),
  })
  .refine(({ stance, object }) => stance !== "holds" || object !== null, { path: ["object"], error: "is missing" });

/** The first line. It is read by itself, so that any later format can be told by its version. */
export const versionSchema = z.object({ type: z.literal("factline"), version: z.int().min(1) });

/** One line of an export. The ids of episodes and facts are left out, since they depend on the scope's name. */
export const recordSchema = z.discriminatedUnion("type", [
  versionSchema.extend({
    scope: label,
    about: label.nullable(),
    topics: z.array(label).readonly(),
    slots: z.array(slot).readonly().optional(),
  }),
  z.object({ type: z.literal("entity"), ...term.shape, labels: z.array(z.enum(ENTITY_KINDS)) }),
  z.object({
    type: z.literal("alias"),
    id: label,
    kind: z.enum(["entity", "topic"]),
    from: term,
    to: term,
    noteId: label.nullable(),
    automatic: z.literal(true).optional(),
    overruled: z.literal(true).optional(),
    ...logged,
  }),
  z
    .object({ type: z.literal("note"), noteId: label, episodes: z.array(episode).min(1), claims: z.array(claim) })
    .refine(({ episodes, claims }) => claims.every((own) => own.episodes.every((index) => index < episodes.length)), {
      path: ["claims"],
      error: "refer to an episode that the note does not have",
    }),
  z.object({
    type: z.literal("usage"),
    subjectKey: label,
    predicate: z.enum(PREDICATE_NAMES),
    topic: label.nullable(),
    objectKey: label,
    validFrom: instant,
    usage,
  }),
  z.object({ type: z.literal("end"), lines: count }),
]);

export type ExportRecord = z.output<typeof recordSchema>;

function isJsonObject(text: string): boolean {
  try {
    return text.startsWith("{") && Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}
