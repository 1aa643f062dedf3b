import { PREDICATES, type PredicateSpec } from "../../predicates/index.js";
import { MONTH_PATTERN } from "../english/calendar.js";
import {
  birthDateOf,
  type Dating,
  datingOf,
  directionOf,
  isSince,
  scheduledDateOf,
  UNDATED,
} from "../english/dates.js";
import { spellingIn } from "../english/grounding.js";
import { kinWordOf, wordFor } from "../english/kin-words.js";
import { LIMITS } from "../limits.js";
import { isSelfTie, type ObjectKind, RANKS, type Term, termOf, topicOf } from "../timeline/index.js";
import { kinStatements } from "./consequences.js";
import { holdsDates, type Placed } from "./place.js";
import { isQuoted } from "./quotation.js";
import { type Occasion, type Passage, type Reading, type Statement, Unfit } from "./reading.js";
import { type Named, NameResolver } from "./who.js";

/** Under these probabilities a reading ranks as an inference, or is not stored. */
const DOUBTFUL = 0.4;
const UNLIKELY = 0.2;
const NAMES_ITS_DATE = new RegExp(String.raw`\d|\b${MONTH_PATTERN}\b`);

/** Checks the readings of one episode in turn: whose words they are, who is meant, the grounding and the date. */
export class Checker {
  readonly #names: NameResolver;

  constructor(private readonly occasion: Occasion) {
    this.#names = new NameResolver(occasion);
  }

  /** Throws `Unfit` for a reading that may not be stored. */
  statementsOf(reading: Placed): Statement[] {
    const { sentence, verb, stance, slot } = reading;
    const objectWords = reading.object === "-" && stance !== "holds" ? null : reading.object;
    screen({ ...reading, object: objectWords }, this.occasion.passage);

    const predicate = verb === "kin" ? "sibling_of" : verb;
    const spec = PREDICATES[predicate];
    const tiesBefore = this.#names.ties.length;
    const place = spec.from === "Person" ? "person" : "subject";
    const subject = this.#names.resolve(reading.subject, sentence, place, reading.subjectKind);
    const object = objectWords === null ? null : this.#objectOf(objectWords, reading, spec);
    const ends = { subject: subject.term, predicate, object: object?.term ?? null };
    if (ends.subject.key === ends.object?.key && (isSelfTie(ends) || spec.to !== "value or entity"))
      throw new Unfit("its subject and object are the same");
    checkKind(ends.subject, reading.subjectKind, spec.from, verb);
    // A doctor or a landlord can be a firm.
    if (ends.object && predicate !== "has_contact") checkKind(ends.object, reading.objectKind, spec.to, verb);

    const dating = this.#datingOf(reading, spec);
    const isUnsure = reading.hedged || !dating || (reading.certainty ?? 1) < DOUBTFUL;
    const source = isUnsure ? "agent_inference" : this.occasion.source;
    const objectKind = objectKindOf(spec, reading, ends.object);
    const statement: Statement = {
      ...{ ...(dating ?? UNDATED), ...ends, objectKind, stance, source, sentence },
      subjectReadAs: subject.readAs,
      objectReadAs: objectKind === "entity" ? object?.readAs : undefined,
      // A named ending finds its value under any topic, so a free one, which has many wordings, could only make it miss.
      topic: stance !== "holds" && object && !slot ? null : reading.topic,
      alongside: stance === "holds" && (reading.alongside || slot?.values === "many"),
      confidence: RANKS[source].confidence,
      eventTime: this.occasion.eventTime,
      utcOffset: this.occasion.utcOffset,
    };
    const ties = this.#names.ties.slice(tiesBefore).flatMap(({ of, word, relative }) => {
      const people = {
        subject: of.term,
        subjectReadAs: of.readAs,
        object: relative.term,
        objectReadAs: relative.readAs,
      };
      const implied = { stance: "holds", alongside: false, unnamedRelative: wordFor(word) } as const;
      return kinStatements({ ...statement, ...UNDATED, ...people, ...implied }, word);
    });
    return [...ties, ...(verb === "kin" ? asKin(statement, reading.topic) : [requireTopic(statement)])];
  }

  #objectOf(words: string, { verb, sentence, slot, objectKind, tense }: Placed, { to }: PredicateSpec): Named {
    const { about } = this.occasion.passage;
    const kind = objectKind === "Value" ? undefined : objectKind;
    if (to === "Person") return this.#names.resolve(words, sentence, "person");
    if (to === "Organization" && about && /^(-|(the )?(customer|client|company))$/i.test(words))
      return { term: termOf(about) };
    if (to !== "date" && !to.startsWith("value")) return this.#names.resolve(words, sentence, "object", kind);

    const term = this.#names.literal(words, sentence);
    const scheduled = (): string | undefined => scheduledDateOf(term.name, sentence, this.occasion, tense);
    if (verb === "subscribes_to")
      return { term: termOf(term.name.replace(/(?<=\S) (plan|tier|subscription|package)$/i, "")) };
    // "Next Friday" would mean nothing a month later.
    if (slot && holdsDates(slot) && !NAMES_ITS_DATE.test(term.key)) return { term: termOf(scheduled() ?? term.name) };
    if (to !== "date") return { term, readAs: kind ?? "Thing" };
    const date = verb === "born_on" ? birthDateOf(term.name, this.occasion) : scheduled();
    if (!date) throw new Unfit(`"${words}" is not one clear date`);
    return { term: termOf(date) };
  }

  /** Undefined for a date that the note gives and code cannot work out: the claim may not be about the present. */
  #datingOf({ when, sentence, stance, tense, instead }: Reading, spec: PredicateSpec): Dating | undefined {
    if (!when || spec.timeless || spec.to === "date" || !spellingIn(this.occasion.passage.text, when)) return UNDATED;
    const direction = tense ?? directionOf(sentence, when);
    const dating = datingOf(when, direction, this.occasion);
    // Whenever it began, "since the merger" reaches the present, and so does a replacement that has been made.
    if (!dating && (isSince(when) || (instead && direction === "past"))) return UNDATED;
    const isLength = dating?.ongoing && /^for /i.test(when);
    // "Was there for two years" and "going for a week" say how long, and not when.
    if (isLength && (stance !== "holds" || spec.brief)) return UNDATED;
    if (stance !== "ended" || !dating) return dating;
    return dating.validTo === null ? dating : { ...UNDATED, validTo: dating.validTo };
  }
}

function screen(reading: Reading, passage: Passage): void {
  const { subject, object, topic, stance, imagined, certainty = 1 } = reading;
  if (object === null && stance === "holds") throw new Unfit("it has no object");
  if ([subject, object, topic].some((words) => (words?.length ?? 0) > LIMITS.nameLength))
    throw new Unfit("a name in it is too long");
  if (certainty < UNLIKELY) throw new Unfit(`the reader gave it a probability of only ${certainty.toFixed(2)}`);
  if (imagined) throw new Unfit("it is make-believe");
  if (isQuoted(reading, passage)) throw new Unfit("it is in quoted words, which are not the speaker's own");
}

function checkKind({ name }: Term, read: string | undefined, needed: string, verb: string): void {
  if (needed === "Person" && read === "Organization")
    throw new Unfit(`${verb} needs a person there, and ${name} is not one`);
  if (needed === "Organization" && read === "Person")
    throw new Unfit(`${verb} needs an organisation there, and ${name} is not one`);
}

function objectKindOf({ to }: PredicateSpec, { objectKind }: Reading, object: Term | null): ObjectKind {
  if (to !== "value or entity") return to === "value" || to === "date" ? "value" : "entity";
  const isEntity = objectKind ? objectKind !== "Value" : /^\p{Lu}\p{Ll}\D*$/u.test(object?.name ?? "");
  return isEntity ? "entity" : "value";
}

function asKin(statement: Statement, kinWord: string | null): Statement[] {
  const word = kinWordOf(kinWord?.replace(/^ex[- ]/i, "") ?? "");
  if (word && (statement.object || word.kin === "partner"))
    return kinStatements(/^ex[- ]/i.test(kinWord ?? "") ? { ...statement, stance: "ended" } : statement, word);
  if (!kinWord || !statement.object || !spellingIn(statement.sentence ?? "", kinWord))
    throw new Unfit("it does not say which relative");
  return [{ ...statement, predicate: "has_attribute", topic: topicOf(kinWord), alongside: true }];
}

function requireTopic(statement: Statement): Statement {
  const { values, defaultTopic, manyWithoutTopic } = PREDICATES[statement.predicate];
  const needsOne =
    values === "one per topic" &&
    !defaultTopic &&
    !manyWithoutTopic &&
    (statement.stance === "holds" || !statement.object);
  if (needsOne && !statement.topic) throw new Unfit("it has no topic, so it could replace an unrelated value");
  return statement;
}
