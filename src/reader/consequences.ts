import { match } from "ts-pattern";
import { PREDICATES } from "../../predicates/index.js";
import { UNDATED } from "../english/dates.js";
import { type KinWord, wordFor } from "../english/kin-words.js";
import { isSingleValued, type Term, termOf, topicOf } from "../timeline/index.js";
import type { Acquaintance } from "./acquaintance.js";
import { areListed, leftBehind } from "./cues.js";
import type { Statement } from "./reading.js";

/** "`relative` is `base.subject`'s sister", as the tie and the gender that the word gives. */
export function kinStatements(base: Statement, word: KinWord, relative: Term | null): Statement[] {
  const tie: Statement = { ...base, object: relative, objectKind: "entity", topic: null };
  const stated = match(word.kin)
    .returnType<Statement>()
    .with("sibling", () => ({ ...tie, predicate: "sibling_of" }))
    .with("partner", () => ({ ...tie, predicate: "partner_of" }))
    .with("child", () => ({ ...tie, predicate: "parent_of" }))
    .with("parent", () => ({ ...tie, predicate: "parent_of", subject: relative ?? base.subject, object: base.subject }))
    .otherwise(() => ({ ...tie, predicate: "has_attribute", topic: topicOf(wordFor(word)), alongside: true }));
  if (!word.gender || !relative || base.stance !== "holds") return [stated];
  const gender = {
    subject: relative,
    predicate: "has_attribute",
    topic: "gender",
    object: termOf(word.gender),
    objectKind: "value",
  } as const;
  return [stated, { ...base, ...UNDATED, ...gender, alongside: false }];
}

/** "From X to Y" ends X. In a single-valued slot Y does that itself, but only if X is in the same one. */
export function impliedEnding(statement: Statement): Statement[] {
  const { predicate, object, stance, sentence } = statement;
  const isChange =
    stance === "holds" &&
    !PREDICATES[predicate].brief &&
    PREDICATES[predicate].to !== "date" &&
    predicate !== "has_attribute";
  const left = isChange && object && sentence ? leftBehind(sentence, object.name) : undefined;
  return left ? [{ ...statement, object: termOf(left), stance: "ended", validTo: null, alongside: false }] : [];
}

/** In "from X to Y last May" the date is read with Y, and is X's end as well. */
export function withEndingsDated(statements: readonly Statement[]): Statement[] {
  return statements.map((ending) => {
    if (ending.stance !== "ended" || ending.validFrom !== null || ending.validTo !== null) return ending;
    const successor = statements.find(
      ({ sentence, subject, predicate, stance }) =>
        stance === "holds" &&
        sentence === ending.sentence &&
        subject.key === ending.subject.key &&
        predicate === ending.predicate,
    );
    return successor ? { ...ending, validFrom: successor.validFrom, precision: successor.precision } : ending;
  });
}

/** Values that one sentence lists for one slot stand alongside each other. */
export function withListsAlongside(statements: readonly Statement[]): Statement[] {
  const isListedWith = (a: Statement, b: Statement): boolean =>
    a.sentence === b.sentence &&
    a.subject.key === b.subject.key &&
    a.predicate === b.predicate &&
    a.topic === b.topic &&
    a.object?.key !== b.object?.key &&
    b.stance === "holds" &&
    areListed(a.sentence ?? "", a.object?.name ?? "", b.object?.name ?? "");
  return statements.map((statement) =>
    statement.stance === "holds" &&
    isSingleValued(statement) &&
    statements.some((other) => isListedWith(statement, other))
      ? { ...statement, alongside: true }
      : statement,
  );
}

/** Leaving an organisation ends the person's role, their manager, and their being its contact. */
export async function endingsOnLeaving(
  leaving: Statement,
  note: readonly Statement[],
  about: string | null,
  known: Acquaintance,
): Promise<Statement[]> {
  if (leaving.predicate !== "works_at" || leaving.stance !== "ended") return [];
  const person = leaving.subject;
  const employers = await known.employersOf(person, leaving.eventTime);
  const left = leaving.object
    ? [leaving.object]
    : [...employers, ...(employers.length === 0 && about ? [termOf(about)] : [])];
  const contacts = left
    .filter(({ key }) => key !== person.key)
    .map((subject): Statement => ({ ...leaving, subject, predicate: "has_contact", object: person }));

  // The role and the manager belong to another job if the person still has one.
  if (employers.some((employer) => !left.some(({ key }) => key === employer.key))) return contacts;
  const unreplaced = (["has_role", "reports_to"] as const).filter(
    (predicate) =>
      !note.some(
        (other) => other.predicate === predicate && other.subject.key === person.key && other.stance === "holds",
      ),
  );
  return [
    ...contacts,
    ...unreplaced.map(
      (predicate): Statement => ({
        ...leaving,
        predicate,
        object: null,
        objectKind: predicate === "has_role" ? "value" : "entity",
      }),
    ),
  ];
}
