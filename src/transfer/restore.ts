import { randomUUID } from "node:crypto";
import { match } from "ts-pattern";
import { throwIfAborted } from "../abort.js";
import { FactlineError, messageOf } from "../errors.js";
import { setSettings } from "../graph/erasure.js";
import { dropSome, type ScopeSettings } from "../graph/index.js";
import { type LogBatch, load, restoreState, setRestoreStep } from "../graph/transfer.js";
import type { ScopeContext } from "../scope/context.js";
import { parse } from "../scope/fields.js";
import { BEGINNING, factId, type Instant } from "../timeline/index.js";
import { episodeIdOf } from "../write/notes.js";
import { type ExportRecord, FORMAT_VERSION, recordSchema, versionSchema } from "./export-format.js";
import { type ExportSource, linesOf } from "./lines.js";
import { rebuild } from "./rebuild.js";

const ROWS_PER_WRITE = 2000;
const SINCE_VERSION_1 = {
  ...{ entities: [], bearsOn: null, metadata: null },
  ...{ replacesNotes: null, replacesClaims: null, confirms: null },
};

export interface Restored {
  notes: number;
  claims: number;
  /** Why some episodes still await their embedding. */
  warnings: string[];
}

export async function restore(context: ScopeContext, source: ExportSource, signal?: AbortSignal): Promise<Restored> {
  const loader = new Loader(context, signal);
  try {
    for await (const record of recordsIn(source, signal)) await loader.add(record);
  } catch (error) {
    if (loader.hasBegun) while (await context.delete(dropSome));
    throw error;
  }
  try {
    const { warnings } = await context.runtime.embeddings.catchUp(context.scope, () => {}, signal);
    return { ...loader.counts, warnings };
  } catch (error) {
    return {
      ...loader.counts,
      warnings: [`The notes are restored, and await \`factline work\` to embed them. ${messageOf(error)}`],
    };
  }
}

/** Yields the closing record only once it is known to be the last, and that no line before it is missing. */
async function* recordsIn(source: ExportSource, signal?: AbortSignal): AsyncGenerator<ExportRecord> {
  const noteIds = new Set<string>();
  let [position, count] = [0, 0];
  let end: (ExportRecord & { type: "end" }) | undefined;
  for await (const raw of linesOf(source, signal)) {
    position++;
    // Trimming also takes off a byte order mark.
    const line = raw.trim();
    if (line === "") continue;
    const refusal = (reason: string): FactlineError =>
      new FactlineError("invalid_input", `Line ${position}: ${reason} Nothing was restored.`);
    if (end) throw refusal("it follows the last line of the export.");
    const record = recordIn(line, ++count === 1, refusal);
    if (record.type === "note" && noteIds.size === noteIds.add(record.noteId).size)
      throw refusal(`the note "${record.noteId}" comes twice.`);
    if (record.type === "end") end = record;
    else yield record;
  }
  throwIfAborted(signal);
  if (end?.lines !== count) {
    const found = end ? `has ${count} lines, and says that it has ${end.lines}` : `is cut short after ${count} lines`;
    throw new FactlineError("invalid_input", `The export ${found}. Nothing was restored.`);
  }
  yield end;
}

function recordIn(line: string, isFirst: boolean, refusal: (reason: string) => FactlineError): ExportRecord {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    throw refusal("it is not JSON in UTF-8.");
  }
  const version = versionSchema.safeParse(json).data?.version;
  if (isFirst && version === undefined)
    throw refusal("it is not the start of a factline export. For notes, use `factline import`.");
  if (!isFirst && version !== undefined) throw refusal("another export starts here.");
  if (version !== undefined && version > FORMAT_VERSION) {
    const message = `The export has format version ${version}, and this factline knows versions up to ${FORMAT_VERSION}. Upgrade factline.`;
    throw new FactlineError("schema_mismatch", message);
  }
  try {
    return parse(recordSchema, json, "record");
  } catch (error) {
    throw refusal(messageOf(error));
  }
}

/** Writes the log in batches, then derives the edges from it. */
class Loader {
  readonly counts = { notes: 0, claims: 0 };
  /** Whether what is in the scope is this restore's own. */
  hasBegun = false;
  #batch = emptyBatch();
  #clock: Instant = BEGINNING;

  constructor(
    private readonly context: ScopeContext,
    private readonly signal?: AbortSignal,
  ) {}

  async add(record: ExportRecord): Promise<void> {
    const { scope } = this.context;
    const { aliases, entities, usage } = this.#batch;
    await match(record)
      .with({ type: "factline" }, ({ about, topics, slots = [] }) => this.#begin({ about, topics, slots }))
      .with({ type: "alias" }, ({ type, ...alias }) => aliases.push(alias))
      .with({ type: "entity" }, ({ type, ...entity }) => entities.push(entity))
      .with({ type: "note" }, (note) => this.#addNote(note))
      .with({ type: "usage" }, ({ subjectKey, predicate, topic, objectKey, validFrom, usage: own }) =>
        usage.push({
          ...own,
          foldedInto: undefined,
          id: factId(scope, subjectKey, predicate, topic, objectKey, validFrom),
        }),
      )
      .with({ type: "end" }, () => this.#finish())
      .exhaustive();
    if (Object.values(this.#batch).reduce((rows, { length }) => rows + length, 0) >= ROWS_PER_WRITE)
      await this.#write();
  }

  #begin(settings: ScopeSettings): Promise<void> {
    const first = randomUUID();
    return this.context.delete(async (tx) => {
      const { step, hasData } = await restoreState(tx);
      if (step !== first && (hasData || step !== null)) {
        const message = `The scope "${tx.scope}" is not empty. Restore into another, or drop this one first.`;
        throw new FactlineError("invalid_input", message);
      }
      this.hasBegun = true;
      setRestoreStep(tx, first, this.#clock);
      await setSettings(tx, settings);
    }, this.signal);
  }

  #addNote({ noteId, episodes, claims }: ExportRecord & { type: "note" }): void {
    const { scope } = this.context;
    const ids = episodes.map(({ recordedAt, part }) => episodeIdOf(scope, noteId, recordedAt, part));
    const idAt = (position: number): string => ids[position] ?? "";
    for (const [position, { usage, ...episode }] of episodes.entries()) {
      const [id, keeper] = [idAt(position), usage?.foldedInto ?? undefined];
      this.#batch.episodes.push({ ...SINCE_VERSION_1, ...episode, id, scope, noteId });
      const foldedInto = keeper && episodeIdOf(scope, keeper.noteId, keeper.recordedAt, 0);
      if (usage) this.#batch.usage.push({ ...usage, id, foldedInto });
    }
    for (const { episodes: positions, ...claim } of claims) {
      const [first, ...later] = positions;
      this.#batch.claims.push({ ...claim, noteId, episodeId: idAt(first), restatedIn: later.map(idAt) });
    }
    this.counts.notes++;
    this.counts.claims += claims.length;
  }

  async #write(): Promise<void> {
    const [batch, step] = [this.#batch, randomUUID()];
    this.#batch = emptyBatch();
    for (const { recordedAt, retractedAt } of [...batch.aliases, ...batch.episodes, ...batch.claims])
      this.#clock = Math.max(this.#clock, retractedAt ?? recordedAt);
    await this.context.delete(async (tx) => {
      // The step tells a second try that the first one's commit landed after all.
      if ((await restoreState(tx)).step === step) return;
      setRestoreStep(tx, step, this.#clock);
      await load(tx, batch);
    }, this.signal);
  }

  async #finish(): Promise<void> {
    await this.#write();
    await rebuild(this.context, false, this.signal);
    await this.context.delete(async (tx) => setRestoreStep(tx, null, this.#clock), this.signal);
  }
}

function emptyBatch(): LogBatch {
  return { aliases: [], entities: [], episodes: [], claims: [], usage: [] };
}
