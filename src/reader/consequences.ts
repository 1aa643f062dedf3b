import { match } from "ts-pattern";
import { UNDATED } from "../english/dates.js";
import { type KinWord, wordFor } from "../english/kin-words.js";
import { isSingleValued, keyOf, termOf, topicOf } from "../timeline/index.js";
import type { Statement } from "./reading.js";

/** "The object is the subject's sister", as the tie and the gender that the word gives. */
export function kinStatements(base: Statement, word: KinWord): Statement[] {
  const { object: relative, subjectReadAs, objectReadAs } = base;
  const tie: Statement = { ...base, objectKind: "entity", topic: null };
  const fromRelative = { subject: relative ?? base.subject, subjectReadAs: objectReadAs };
  const stated = match(word.kin)
    .returnType<Statement>()
    .with("sibling", () => ({ ...tie, predicate: "sibling_of" }))
    .with("partner", () => ({ ...tie, predicate: "partner_of" }))
    .with("child", () => ({ ...tie, predicate: "parent_of" }))
    .with("parent", () => ({
      ...{ ...tie, ...fromRelative },
      predicate: "parent_of",
      object: base.subject,
      objectReadAs: subjectReadAs,
    }))
    .otherwise(() => ({ ...tie, predicate: "has_attribute", topic: topicOf(wordFor(word)), alongside: true }));
  if (!word.gender || !relative || base.stance !== "holds") return [stated];
  const gender: Statement = {
    ...{ ...base, ...UNDATED, ...fromRelative },
    predicate: "has_attribute",
    topic: "gender",
    object: termOf(word.gender),
    objectKind: "value",
    objectReadAs: undefined,
    unnamedRelative: undefined,
    alongside: false,
  };
  return [stated, gender];
}

function isBeside(a: Statement, b: Statement): boolean {
  return a.sentence === b.sentence && a.subject.key === b.subject.key && a.predicate === b.predicate;
}

/** A value that is said to be instead ends the slot's others, unless its sentence names the one that it replaces. */
export function endingOfOthers(value: Statement, note: readonly Statement[]): Statement[] {
  if (note.some((other) => other.stance === "ended" && other.object !== null && isBeside(value, other))) return [];
  return [{ ...value, object: null, objectReadAs: undefined, stance: "ended", validTo: null, alongside: false }];
}

/** In "from X to Y last May" the date is read with Y, and is X's end as well. */
export function withEndingsDated(statements: readonly Statement[]): Statement[] {
  return statements.map((ending) => {
    if (ending.stance !== "ended" || ending.validFrom !== null || ending.validTo !== null) return ending;
    const successor = statements.find((other) => other.stance === "holds" && isBeside(ending, other));
    return successor ? { ...ending, validFrom: successor.validFrom, precision: successor.precision } : ending;
  });
}

/** Values that one sentence lists for one slot stand alongside each other. */
export function withListsAlongside(statements: readonly Statement[]): Statement[] {
  const values = statements.filter((statement) => statement.stance === "holds" && isSingleValued(statement));
  const isListedWith = (a: Statement, b: Statement): boolean =>
    isBeside(a, b) &&
    a.topic === b.topic &&
    a.object?.key !== b.object?.key &&
    areListed(a.sentence ?? "", a.object?.name ?? "", b.object?.name ?? "");
  return statements.map((statement) =>
    values.includes(statement) && values.some((other) => isListedWith(statement, other))
      ? { ...statement, alongside: true }
      : statement,
  );
}

/** As in "Dutch and Farsi". */
function areListed(sentence: string, a: string, b: string): boolean {
  const text = keyOf(sentence);
  const [first, second] = [a, b].map(keyOf).sort((x, y) => text.indexOf(x) - text.indexOf(y)) as [string, string];
  const between = text.slice(text.indexOf(first) + first.length, text.indexOf(second));
  return /^(,? (and|&|plus|as well as)( \w+){0,2}|,|, .{1,60} and) $/.test(between);
}
