import { ENTITY_KINDS } from "../../predicates/index.js";
import { compareText, groupBy } from "../collections.js";
import { pagesOf } from "../derive/parts.js";
import { entitiesByKey, findFacts, type ScopeTransaction } from "../graph/index.js";
import { pagesOfNoteIds } from "../graph/log.js";
import { wholeNotes } from "../graph/transfer.js";
import { subjectKeys } from "../graph/versions.js";
import type { ScopeContext } from "../scope/context.js";
import { type ExportRecord, FORMAT_VERSION, recordSchema } from "./export-format.js";

/** Holds the lock for one page at a time. Each note is written whole, as it stood when its page was read. */
export async function* exportLines(context: ScopeContext, signal?: AbortSignal): AsyncGenerator<string> {
  await context.runtime.uses.flush();
  const { settings, aliases, keys, noteIds } = await context.read(
    async (tx) => ({
      settings: tx.settings,
      aliases: tx.aliases,
      keys: await subjectKeys(tx),
      noteIds: await pagesOfNoteIds(tx),
    }),
    signal,
  );
  const opening: ExportRecord[] = [
    { type: "factline", version: FORMAT_VERSION, scope: context.scope, ...settings },
    ...aliases.map((alias) => ({ type: "alias" as const, ...alias })),
  ];
  const pages = [
    ...pagesOf(keys).map((page) => (tx: ScopeTransaction) => entityRecords(tx, page)),
    ...noteIds.map((page) => (tx: ScopeTransaction) => noteRecords(tx, page)),
  ];

  yield* opening.map(lineOf);
  let lines = opening.length;
  for (const page of pages) {
    const records = await context.read(page, signal);
    yield* records.map(lineOf);
    lines += records.length;
  }
  yield lineOf({ type: "end", lines: lines + 1 });
}

async function entityRecords(tx: ScopeTransaction, keys: readonly string[]): Promise<ExportRecord[]> {
  const entities = (await entitiesByKey(tx, keys)).sort((a, b) => compareText(a.key, b.key));
  const facts = (await findFacts(tx, { keys })).filter(({ subject }) => keys.includes(subject.key));
  return [
    ...entities.map(({ key, name, labels }): ExportRecord => {
      return { type: "entity", key, name, labels: ENTITY_KINDS.filter((kind) => labels.includes(kind)) };
    }),
    ...facts.flatMap(({ subject, predicate, topic, object, from, usage }): ExportRecord[] =>
      usage
        ? [{ type: "usage", subjectKey: subject.key, predicate, topic, objectKey: object.key, validFrom: from, usage }]
        : [],
    ),
  ];
}

async function noteRecords(tx: ScopeTransaction, noteIds: readonly string[]): Promise<ExportRecord[]> {
  const { episodes, claims } = await wholeNotes(tx, noteIds);
  const claimsOf = groupBy(claims, ({ noteId }) => noteId);
  return [...groupBy(episodes, ({ noteId }) => noteId)].map(([noteId, own]) => {
    const positionOf = (episodeId: string): number => own.findIndex(({ id }) => id === episodeId);
    return {
      type: "note",
      noteId,
      episodes: own,
      claims: (claimsOf.get(noteId) ?? []).map((claim) => ({
        ...claim,
        episodes: [positionOf(claim.episodeId), ...claim.restatedIn.map(positionOf).sort((a, b) => a - b)],
      })),
    };
  });
}

/** JSON leaves U+2028 and U+2029 as they are, and some readers end a line at them. */
function lineOf(record: ExportRecord): string {
  const json = JSON.stringify(recordSchema.encode(record));
  return `${json.replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)}\n`;
}
