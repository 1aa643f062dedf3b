import type { ByAge, Status } from "../index.js";
import { counted, factInWords } from "./render.js";
import { lines, printable, shortTime } from "./table.js";

const BAR_WIDTH = 24;

const AGE_LABELS: Record<keyof ByAge, string> = {
  day: "within a day",
  week: "within a week",
  month: "within a month",
  quarter: "within 3 months",
  year: "within a year",
  older: "longer ago",
};

export function renderStatus(status: Status): string {
  const { notes, facts, archived, folded, stale, usage, pendingSince, awaitingEmbedding, givenUp } = status;
  const summary = lines(
    `Notes     ${counts(notes)}`,
    `Facts     ${counts(facts)}`,
    `Log       ${counted(status.claims, "claim")} about ${counted(status.entities, "entity", "entities")}`,
    `Archived  ${counted(archived.facts, "fact")}, ${counted(archived.episodes, "episode")}; ${counted(folded, "note")} folded`,
    `Queue     ${notes.pending} to read${pendingSince ? ` (since ${shortTime(pendingSince)})` : ""}, ${notes.failed - givenUp.notes} to retry, ${awaitingEmbedding} to embed`,
    givenUp.notes + givenUp.embeddings > 0 &&
      `Given up  ${givenUp.notes} to read, ${givenUp.embeddings} to embed; \`factline work --retry\` tries them again`,
    `Stale     ${stale.estimated ? "about " : ""}${stale.facts} of ${facts.current} current facts (${Math.round(stale.share * 100)}%)${stale.facts > 0 ? "; see `factline review`" : ""}`,
    ...status.failures.map(({ noteId, error }) => printable(`Failed: ${noteId}: ${error}`)),
  );
  const predicates = Object.entries(status.predicates)
    .map(([name, { current, ...rest }]): Bar => [name, current, counts(rest, { skipZero: true })])
    .sort(([, a], [, b]) => b - a);
  return [
    summary,
    chart("Current facts by predicate", predicates),
    chart("Last stated", byAge(status.ages)),
    chart("Last used", [...byAge(usage.lastUsed), ["never", usage.lastUsed.never]]),
    usage.mostUsed.length > 0 &&
      lines(
        "Most used",
        ...usage.mostUsed.map(({ fact, uses }) => `  ${String(uses).padStart(5)}  ${factInWords(fact)}`),
      ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

type Bar = [label: string, count: number, remark?: string];

function chart(title: string, bars: readonly Bar[]): string | false {
  const most = Math.max(0, ...bars.map(([, count]) => count));
  const row = ([label, count, remark]: Bar): string => {
    const bar = "█".repeat(Math.ceil((count / most) * BAR_WIDTH)).padEnd(BAR_WIDTH);
    return `  ${label.padEnd(15)}  ${String(count).padStart(String(most).length)}  ${bar}  ${remark ?? ""}`.trimEnd();
  };
  return most > 0 && lines(title, ...bars.map(row));
}

function byAge(ages: ByAge): Bar[] {
  return Object.entries(AGE_LABELS).map(([age, label]) => [label, ages[age as keyof ByAge]]);
}

function counts(of: Record<string, number>, { skipZero = false } = {}): string {
  return Object.entries(of)
    .filter(([, count]) => count > 0 || !skipZero)
    .map(([name, count]) => `${count} ${name}`)
    .join(", ");
}
