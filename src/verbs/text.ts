import type {
  Answer,
  Consolidation,
  Current,
  Fact,
  History,
  NoteInput,
  Pin,
  Profile,
  Recall,
  RecalledFact,
  Receipt,
  Relative,
  Retraction,
  Review,
  ReviewItem,
  Status,
  StoredClaim,
  TracedFact,
} from "../index.js";
import { asRecalled } from "../reader/recalled.js";
import { BEGINNING, isoOf, SELF, shownName, withKey } from "../timeline/index.js";
import { adviceOn } from "./advice.js";

const MOST_LISTED = 10;
const IDS_PER_ITEM = 3;
const QUOTE_LENGTH = 200;

type Line = string | false | undefined;
type Triple = Pick<StoredClaim, "subject" | "predicate" | "object" | "topic" | "subjectKey" | "objectKey">;

export function rememberedText(receipt: Receipt, { replaces }: Pick<NoteInput, "replaces">): string {
  const hasReplaced = receipt.claims.some(
    ({ outcome, reason }) => outcome === "accepted" && /^(replaces|ends|takes back) /.test(reason),
  );
  return block(
    ...receiptLines(receipt),
    receipt.state === "read" &&
      !replaces &&
      !hasReplaced &&
      "It retired nothing. If it supersedes an earlier note or decision record, get that one's id from memory_recall, and call again with it in `replaces`.",
  );
}

export function receiptText(receipt: Receipt): string {
  return block(...receiptLines(receipt));
}

function receiptLines(receipt: Receipt): Line[] {
  const { noteId, state, claims, error, warnings = [] } = receipt;
  return [
    state === "duplicate" ? "Nothing new was stored." : `Stored as note ${noteId}.`,
    ...listed(claims, (claim) => {
      const said = claim.outcome === "rejected" ? quote(claim.said) : claimText(claim);
      return `- ${claim.outcome}: ${said} (${claim.reason})`;
    }),
    state === "read" && claims.length === 0 && "It gave no facts, but recall can find its text.",
    error && `It could not be read, and will be tried again: do not store it twice. ${error.message}`,
    ...adviceOn(receipt),
    ...warnings,
  ];
}

export function recallText({ context, warnings = [] }: Recall): string {
  return context || block("Nothing was found.", ...warnings);
}

export function profileText({ context }: Profile): string {
  return context || block("The profile is empty.");
}

export function pinText({ fact, pinned }: Pin): string {
  return block(`${pinned ? "Pinned" : "Unpinned"}: ${factText(fact)}`);
}

export function answerText({ answer, warnings = [] }: Answer): string {
  return block(answer, ...warnings);
}

export function recalledFactText(fact: RecalledFact): string {
  const { standing, conflict, doubt } = fact;
  const later = doubt && `may have changed: on ${day(doubt.eventTime)} a note said ${quote(doubt.sentence)}`;
  return factText(fact, standing !== "holds" && standing, conflict && "in conflict", later);
}

export function currentText(current: Current): string {
  return lookUpText(current, (fact) => [`- ${factText(fact)} [fact ${fact.id}]`]);
}

export function traceText(traced: Current<TracedFact>): string {
  return lookUpText(traced, ({ note, replaced, corroboration, ...fact }) => [
    `- ${factText(fact)} [fact ${fact.id}]`,
    `from note ${note.noteId}, ${day(note.eventTime)}, ${note.origin ?? note.source}`,
    note.text !== null && `${note.speaker ?? "it"} said ${quote(note.sentence ?? note.text)}`,
    replaced.length > 0 && `it replaced ${replaced.map(({ object }) => object).join(", ")}`,
    corroboration.length > 0 && `other notes that say the same: ${corroboration.length}`,
  ]);
}

export function historyText({ facts, cursor }: History): string {
  return block(
    facts.length === 0 && "No facts.",
    ...facts.map((fact) => `- ${factText(fact, fact.status)}`),
    more(cursor),
  );
}

export function relativesText(relatives: readonly Relative[], { limit }: { limit?: number }): string {
  return block(
    relatives.length === 0 && "None known.",
    ...relatives.map(({ name, key, path, assumes, conflict }) => {
      const doubts = remarks(assumes && `assumes ${assumes}`, conflict && "in conflict");
      return `- ${nameOf(name, key)}: ${path.map(tripleText).join("; ")}${doubts}`;
    }),
    relatives.length === limit && `Only the first ${limit} are listed. There may be more.`,
  );
}

export function retractionText({ claims }: Retraction): string {
  return block("Retracted.", ...listed(claims, (claim) => `- ${claimText(claim)}`));
}

export function reviewText({ items, total }: Review): string {
  return block(total === 0 ? "Nothing to review." : `${items.length} of ${total}:`, ...items.map(itemText));
}

export function consolidationText({ dryRun, folded, doubted, archived, contradictions }: Consolidation): string {
  return block(
    dryRun && "A dry run: nothing was changed.",
    `Notes: ${folded} folded, ${archived.episodes} archived. Facts: ${doubted} doubted, ${archived.facts} archived.`,
    ...listed(contradictions, itemText),
  );
}

export function statusText({ notes, facts, stale, failures: [failure] }: Status): string {
  const counts = (by: Record<string, number>): string =>
    Object.entries(by)
      .map(([state, count]) => `${count} ${state}`)
      .join(", ");
  return block(
    `Notes: ${counts(notes)}.`,
    `Facts: ${counts(facts)}; ${stale.facts} probably stale.`,
    failure && `Note ${failure.noteId} failed: ${failure.error}`,
  );
}

function lookUpText<Item extends Fact>(current: Current<Item>, linesOf: (fact: Item) => Line[]): string {
  const { status, facts, challengers, topics = [], nearNames = [], namesakes = [], cursor } = current;
  return block(
    status === "not_found" && "Nothing holds that fits.",
    status === "conflict" && "Conflict: values of equal rank and date both hold.",
    ...facts.flatMap(linesOf),
    ...listed(challengers, (challenger) => `- outranked: ${claimText(challenger)} (${challenger.reason})`),
    topics.length > 0 && `Topics that exist: ${listed(topics, String).join(", ")}`,
    nearNames.length > 0 && `Near names: ${nearNames.join(", ")}`,
    namesakes.length > 0 && `Ask for one of these, with its key: ${listed(namesakes, shownName).join(", ")}`,
    more(cursor),
  );
}

function itemText({ question, reason, facts }: ReviewItem): string {
  const ids = facts.slice(0, IDS_PER_ITEM).map(({ id, object }) => `[${clipped(object)}: fact ${id}]`);
  return `- ${clipped(question)} (${clipped(reason)}) ${ids.join(" ")}`;
}

function factText(fact: Fact, ...labels: Line[]): string {
  const { validFrom, validTo, source } = fact;
  return `${tripleText(fact)}${remarks(
    validFrom !== isoOf(BEGINNING) && `from ${day(validFrom)}`,
    validTo !== null && `until ${day(validTo)}`,
    ...labels,
    source === "agent_inference" && "unconfirmed",
  )}`;
}

function claimText(claim: Triple & Pick<StoredClaim, "stance">): string {
  return `${claim.stance === "holds" ? "" : `${claim.stance}: `}${tripleText(claim)}`;
}

function tripleText({ subject, subjectKey, predicate, topic, object, objectKey }: Triple): string {
  return `${nameOf(subject, subjectKey)} ${predicate}${topic ? ` (${topic})` : ""} ${nameOf(object ?? "anything", objectKey)}`;
}

function nameOf(name: string, key?: string): string {
  return name === SELF.name ? "the user" : withKey(name, key);
}

function remarks(...parts: Line[]): string {
  return parts.some(Boolean) ? ` (${parts.filter(Boolean).join(", ")})` : "";
}

function listed<Item>(items: readonly Item[], lineOf: (item: Item) => string): string[] {
  const rest = items.length - MOST_LISTED;
  return [...items.slice(0, MOST_LISTED).map(lineOf), ...(rest > 0 ? [`and ${rest} more`] : [])];
}

function more(cursor: string | undefined): Line {
  return cursor && `More follow: call again with cursor "${cursor}".`;
}

function quote(text: string): string {
  return `"${clipped(text)}"`;
}

function clipped(text: string): string {
  const characters = [...text];
  return `${characters.slice(0, QUOTE_LENGTH).join("")}${characters.length > QUOTE_LENGTH ? "…" : ""}`;
}

function day(iso: string): string {
  return iso.slice(0, 10);
}

/** Marked as recalled, so that it adds nothing if it is fed back. Users' text cannot start a line of its own. */
function block(...lines: Line[]): string {
  return asRecalled(lines.flatMap((line) => (line ? line.replace(/[\s\p{Cc}]+/gu, " ").trim() : [])).join("\n"));
}
