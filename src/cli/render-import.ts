import type { FileSurvey, ImportReport, Item, Problem, Survey } from "../importers/index.js";
import { lines, printable, shortTime, table } from "./table.js";

const SCOPES_SHOWN = 5;
const TEXT_SHOWN = 70;

export function renderProblem({ file, line, message }: Problem): string {
  return printable(`${file}${line === undefined ? "" : `:${line}`}: ${message}`);
}

export function renderImport(report: ImportReport): string {
  const { read, pending, failed, duplicate, edited, refused, claims, scopes } = report;
  const added = `${counted(read + pending + failed, "note")} added, with ${counted(claims, "claim")}`;
  return lines(
    `${added}${inScopes(scopes)}. ${duplicate} already there, ${refused} refused.`,
    edited > 0 && `${counted(edited, "note")} replaced an earlier version with the same id.`,
    pending + failed > 0 && `${pending} pending and ${failed} failed: they are kept, and \`factline work\` reads them.`,
  );
}

export function renderSurvey({ files, items, toRead, scopes, refused, problems }: Survey): string {
  const summary = lines(
    ...problems.map(renderProblem),
    `${counted(items, "note")} would go in${inScopes(scopes)}, and a model would read ${toRead}. ${refused} refused.`,
    "Nothing was written.",
  );
  return [...files.map(renderFile), summary].join("\n\n");
}

function renderFile({ file, notes, claims, remarks, warnings, samples }: FileSurvey): string {
  const fieldsOf = (item: Item) => (item.kind === "note" ? item.note : { speaker: undefined, ...item.claim });
  const rows = table(samples, {
    line: (item) => item.line,
    scope: (item) => item.scope,
    time: (item) => shortTime(new Date(fieldsOf(item).eventTime ?? Number.NaN).toJSON()),
    source: (item) => fieldsOf(item).source,
    origin: (item) => fieldsOf(item).origin,
    speaker: (item) => fieldsOf(item).speaker,
    says: (item) => shortened(saidBy(item)),
  });
  const body = lines(...[...remarks, ...warnings].map(printable), samples.length > 0 && rows);
  return lines(
    `${printable(file)}: ${counted(notes, "note")}, ${counted(claims, "typed claim")}`,
    body.replace(/^(?=.)/gm, "  "),
  );
}

function saidBy(item: Item): string {
  if (item.kind === "note") return item.note.text;
  const { stance, subject, predicate, topic, object } = item.claim;
  return [stance && `${stance}:`, subject, predicate, topic && `(${topic})`, object ?? undefined]
    .filter((part) => part !== undefined)
    .map((part) => (typeof part === "object" && part && "name" in part ? part.name : part))
    .join(" ");
}

function shortened(text: string): string {
  return text.length > TEXT_SHOWN ? `${[...text.slice(0, TEXT_SHOWN)].slice(0, -1).join("")}…` : text;
}

function inScopes(scopes: readonly string[]): string {
  if (scopes.length === 0) return "";
  return printable(` (${scopes.length > SCOPES_SHOWN ? `${scopes.length} scopes` : `scope ${scopes.join(", ")}`})`);
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
