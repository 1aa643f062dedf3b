import type { Current, Fact, History, Notes, Receipt, StoredClaim, TracedFact } from "../index.js";
import { shownName, withKey } from "../timeline/index.js";
import { adviceOn } from "../verbs/advice.js";
import { lines, printable, printableLines, shortTime, table } from "./table.js";

type Triple = Pick<StoredClaim, "subject" | "predicate" | "object" | "topic" | "subjectKey" | "objectKey">;

export function inWords({ subject, subjectKey, predicate, object, objectKey, topic }: Triple): string {
  return printable(
    `${withKey(subject, subjectKey)} ${predicate}${topic ? ` (${topic})` : ""} ${withKey(object ?? "anything", objectKey)}`,
  );
}

export function factInWords(fact: Fact): string {
  return `${inWords(fact)}${fact.archived ? " (archived)" : ""}`;
}

export function claimInWords(claim: Triple & Pick<StoredClaim, "stance">): string {
  return `${claim.stance === "holds" ? "" : `${claim.stance}: `}${inWords(claim)}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function renderFacts(facts: readonly Fact[]): string {
  return table(facts, {
    subject: (fact) => withKey(fact.subject, fact.subjectKey),
    predicate: (fact) => fact.predicate,
    topic: (fact) => fact.topic,
    object: (fact) => withKey(fact.object, fact.objectKey),
    from: (fact) => shortTime(fact.validFrom),
    until: (fact) => shortTime(fact.validTo),
    status: (fact) => fact.status,
    archived: (fact) => (fact.archived ? "archived" : ""),
    source: (fact) => fact.source,
    note: (fact) => fact.noteId,
  });
}

export function renderHistory({ facts, cursor }: History): string {
  return lines(facts.length > 0 ? renderFacts(facts) : "No facts.", renderCursor(cursor));
}

export function renderNotes({ notes, cursor }: Notes): string {
  const entries = notes.map(({ noteId, eventTime, speaker, source, state, metadata, text }) =>
    lines(
      printable(
        [noteId, shortTime(eventTime), speaker ?? source, state !== "read" && state].filter(Boolean).join("  "),
      ),
      metadata !== null && printable(`  ${JSON.stringify(metadata)}`),
      printableLines(text ?? "(no text)").replace(/^/gm, "  "),
    ),
  );
  return lines(entries.join("\n\n") || "No notes.", renderCursor(cursor));
}

export function renderCurrent(current: Current): string {
  return around(current, renderFacts(current.facts));
}

export function renderTrace(traced: Current<TracedFact>): string {
  const entries = traced.facts.map(({ note, method, replaced, corroboration, ...fact }) =>
    lines(
      `${factInWords(fact)}${shortTime(fact.validFrom) && `, from ${shortTime(fact.validFrom)}`}`,
      `  fact       ${fact.id}`,
      `  claim      ${fact.claimId}`,
      printable(`  note       ${note.noteId}, ${shortTime(note.eventTime)}, ${note.origin ?? note.source}`),
      note.text !== null && `  said       "${printable(note.sentence ?? note.text)}"`,
      `  read by    ${method}`,
      ...replaced.map((old) => `  replaced   ${printable(old.object)}, from ${shortTime(old.validFrom)}`),
      ...corroboration.map((other) => `  also in    ${printable(other.noteId)}, ${shortTime(other.eventTime)}`),
    ),
  );
  return around(traced, entries.join("\n\n"));
}

function around({ status, topics, nearNames, namesakes, challengers, cursor }: Current, facts: string): string {
  return lines(
    status === "not_found" ? "Nothing holds that fits." : facts,
    status === "conflict" && "Conflict: values of equal rank and date both hold.",
    Boolean(topics?.length) && printable(`Topics that exist: ${topics?.join(", ")}`),
    Boolean(nearNames?.length) && printable(`Near names: ${nearNames?.join(", ")}`),
    namesakes && printable(`Give the key of one of these: ${namesakes.map(shownName).join(", ")}`),
    ...challengers.map((challenger) => `Outranked: ${inWords(challenger)}: ${printable(challenger.reason)}`),
    renderCursor(cursor),
  );
}

function renderCursor(cursor: string | undefined): string | undefined {
  return cursor && `More follow: --cursor ${cursor}`;
}

export function renderReceipt(receipt: Receipt): string {
  return lines(`Note ${printable(receipt.noteId)}: ${receipt.state}`, renderOutcomes(receipt), ...adviceOn(receipt));
}

export function renderOutcomes({ state, claims, error, warnings = [] }: Receipt): string {
  return lines(
    ...claims.map((claim) => {
      const said = claim.outcome === "rejected" ? printable(claim.said) : claimInWords(claim);
      return `  ${claim.outcome.padEnd(12)}  ${said} (${printable(claim.reason)})`;
    }),
    state === "read" && claims.length === 0 && "  no facts; the note itself is kept",
    error && `  ${printable(error.message)} The note is kept, and \`factline work\` tries it again.`,
    ...warnings.map((warning) => `  ${printable(warning)}`),
  );
}
