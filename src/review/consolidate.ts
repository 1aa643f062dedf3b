import { ARCHIVE_THRESHOLD, activationOf, isArchived, isDoubted, notesOf, type Trace } from "../activation.js";
import { groupBy } from "../collections.js";
import { clauseOf } from "../english/clauses.js";
import type { StoredFact } from "../graph/index.js";
import { pagesOfNoteIds } from "../graph/log.js";
import { type EpisodeTrace, episodeTraces, type Marks, setMarks } from "../graph/usage.js";
import type { ScopeContext } from "../scope/context.js";
import { dayOf, type Instant, NEVER } from "../timeline/index.js";
import type { ReviewKind } from "./concern.js";
import { concernsIn, excerptOf } from "./concerns.js";
import { repeatsAmong } from "./folding.js";
import { type ReviewItem, reviewItemOf } from "./review-item.js";
import { survey } from "./survey.js";

const LISTED = 100;
const MARKS_PER_WRITE = 2000;
const DOUBTS: readonly ReviewKind[] = ["unconfirmed", "neighbour_superseded", "low_confidence", "conflict"];
const CONTRADICTIONS: readonly ReviewKind[] = ["conflict", "challenger", "duplicate_topic"];

export interface Change {
  action: "folded" | "doubted" | "archived";
  of: "fact" | "episode";
  noteId: string;
  /** The fact in words, or the start of the note. */
  text: string;
}

/** The counts are of what this pass changed. */
export interface Consolidation {
  dryRun: boolean;
  /** Notes that a newer one now stands for in recall. */
  folded: number;
  /** Facts that now fade faster. */
  doubted: number;
  archived: { facts: number; episodes: number };
  /** The first 100 of those changes. */
  changes: Change[];
  /** The 100 most pressing that are open. Nothing is done about them. */
  contradictions: ReviewItem[];
}

interface Decision {
  /** There if they differ from the marks that it has. */
  readonly marks?: Marks;
  readonly changes: readonly Change[];
}

export async function consolidate(
  context: ScopeContext,
  dryRun: boolean,
  signal?: AbortSignal,
): Promise<Consolidation> {
  await context.runtime.uses.flush();
  const found = await survey(context, signal);
  const { now } = found;
  const concerns = concernsIn(found);
  const doubted = new Set(concerns.filter(({ kind }) => DOUBTS.includes(kind)).flatMap(({ facts }) => facts));
  const episodes: EpisodeTrace[] = [];
  for (const noteIds of await context.read(pagesOfNoteIds, signal))
    episodes.push(...(await context.read((tx) => episodeTraces(tx, noteIds), signal)));

  const decisions = [
    ...found.facts.map((fact) => decideOnFact(fact, doubted.has(fact), now)),
    ...decideOnEpisodes(episodes, now),
  ];
  const marks = dryRun ? [] : decisions.flatMap(({ marks }) => marks ?? []);
  for (let start = 0; start < marks.length; start += MARKS_PER_WRITE)
    await context.update((tx) => setMarks(tx, marks.slice(start, start + MARKS_PER_WRITE)), signal);

  const changes = decisions.flatMap((decision) => decision.changes);
  const count = (action: Change["action"], of: Change["of"]): number =>
    changes.filter((change) => change.action === action && change.of === of).length;
  return {
    dryRun,
    folded: count("folded", "episode"),
    doubted: count("doubted", "fact"),
    archived: { facts: count("archived", "fact"), episodes: count("archived", "episode") },
    changes: changes.slice(0, LISTED),
    contradictions: concerns
      .filter(({ kind }) => CONTRADICTIONS.includes(kind))
      .slice(0, LISTED)
      .map((concern) => reviewItemOf(concern, now)),
  };
}

function decideOnFact(fact: StoredFact, doubted: boolean, now: Instant): Decision {
  const isToCome =
    fact.from > now || (fact.predicate === "scheduled_for" && fact.to > now && fact.object.name >= dayOf(now));
  const archived = !isToCome && activationOf(fact, now, doubted) < ARCHIVE_THRESHOLD;
  const describe = (): Omit<Change, "action"> => ({ of: "fact", noteId: fact.noteId, text: clauseOf(fact) });
  return decide(fact, { doubted, archived, repeats: 0 }, now, describe);
}

function decideOnEpisodes(episodes: readonly EpisodeTrace[], now: Instant): Decision[] {
  const short = [...groupBy(episodes, ({ noteId }) => noteId).values()].filter(({ length }) => length === 1).flat();
  const keepers = repeatsAmong(short);
  const folded = groupBy(keepers.values(), (keeper) => keeper);
  return episodes.map((episode) => {
    const repeats = folded.get(episode)?.length ?? 0;
    const archived = activationOf({ ...episode, usage: { ...episode.usage, repeats } }, now) < ARCHIVE_THRESHOLD;
    const describe = (): Omit<Change, "action"> => ({
      of: "episode",
      noteId: episode.noteId,
      text: excerptOf(episode.text),
    });
    return decide(episode, { doubted: false, archived, repeats, keeper: keepers.get(episode) }, now, describe);
  });
}

function decide(
  trace: Trace,
  {
    doubted,
    archived,
    repeats,
    keeper,
  }: { doubted: boolean; archived: boolean; repeats: number; keeper?: EpisodeTrace },
  now: Instant,
  describe: () => Omit<Change, "action">,
): Decision {
  const { id, usage } = trace;
  const was = { doubted: isDoubted(trace), archived: isArchived(trace, NEVER), keeper: usage?.foldedInto?.noteId };
  if (
    doubted === was.doubted &&
    archived === was.archived &&
    keeper?.noteId === was.keeper &&
    repeats === (usage?.repeats ?? 0)
  )
    return { changes: [] };

  const actions: Change["action"][] = [];
  if (keeper && was.keeper === undefined) actions.push("folded");
  if (doubted && !was.doubted) actions.push("doubted");
  if (archived && !was.archived) actions.push("archived");
  return {
    changes: actions.map((action) => ({ action, ...describe() })),
    marks: {
      id,
      uses: usage?.uses ?? 0,
      doubted,
      archivedAt: archived ? ((was.archived ? usage?.archivedAt : undefined) ?? now) : null,
      markedAtNotes: notesOf({ ...trace, usage: { repeats } }),
      foldedInto: keeper?.id ?? null,
      repeats,
    },
  };
}
