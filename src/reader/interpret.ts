import { PREDICATES, type Predicate, type PredicateSpec } from "../../predicates/index.js";
import { uniqueBy } from "../collections.js";
import {
  birthDateOf,
  type Dating,
  datingOf,
  directionOf,
  type NoteTime,
  scheduledDateOf,
  UNDATED,
} from "../english/dates.js";
import { spellingIn } from "../english/grounding.js";
import { kinWordOf } from "../english/kin-words.js";
import { LIMITS } from "../limits.js";
import { isSelfTie, type ObjectKind, RANKS, type Source, type Term, termOf, topicOf } from "../timeline/index.js";
import type { Acquaintance } from "./acquaintance.js";
import {
  endingsOnLeaving,
  impliedEnding,
  kinStatements,
  withEndingsDated,
  withListsAlongside,
} from "./consequences.js";
import { isFormer, isHedged, makeBelieveCue, unrealCue } from "./cues.js";
import { type Passage, type Reading, type Rejection, type Statement, Unfit } from "./reading.js";
import { isSpokenOf, steer, topicOfTwin } from "./topics.js";
import { Cast } from "./who.js";

/** Under these probabilities a tuned reading ranks as an inference, or is not stored. */
const DOUBTFUL = 0.4;
const UNLIKELY = 0.2;
const CAN_BE_FORMER: readonly Reading["verb"][] = ["works_at", "has_role", "reports_to", "studies_at", "has_contact"];

export interface Occasion extends NoteTime {
  readonly passage: Passage;
  readonly source: Source;
}

export interface Interpretation {
  readonly statements: readonly Statement[];
  readonly rejections: readonly Rejection[];
}

/** The checks that follow either reader: who, grounding, when, where it lands, and what follows from it. */
export async function interpret(
  readings: readonly Reading[],
  occasion: Occasion,
  known: Acquaintance,
): Promise<Interpretation> {
  const interpreter = new Interpreter(occasion, known);
  const stated: Statement[] = [];
  const rejections: Rejection[] = [];
  for (const reading of readings) {
    try {
      stated.push(...(await interpreter.statementsOf(endedIfFormer(reading))));
    } catch (error) {
      if (!(error instanceof Unfit)) throw error;
      rejections.push({
        said: [reading.subject, reading.verb, reading.object].filter(Boolean).join(" "),
        reason: error.message,
      });
    }
  }

  const landed: Statement[] = [];
  const changes = [...withEndingsDated(stated), ...stated.flatMap(impliedEnding)];
  for (const statement of changes) landed.push(await land(statement, changes, occasion.passage, known));
  const followed: Statement[] = [];
  for (const statement of landed)
    followed.push(...(await endingsOnLeaving(statement, landed, occasion.passage.about, known)));

  const identity = ({ subject, predicate, object, topic, stance, validFrom }: Statement): string =>
    JSON.stringify([subject.key, predicate, object?.key, stance, stance === "holds" && [topic, validFrom]]);
  return { statements: uniqueBy(withListsAlongside([...landed, ...followed]), identity), rejections };
}

class Interpreter {
  readonly #cast: Cast;

  constructor(
    private readonly occasion: Occasion,
    private readonly known: Acquaintance,
  ) {
    this.#cast = new Cast(occasion.passage, occasion.eventTime, known);
  }

  async statementsOf(reading: Reading): Promise<Statement[]> {
    const { sentence, verb } = reading;
    const objectWords = reading.object === "-" && reading.stance !== "holds" ? null : reading.object;
    screen(reading, objectWords, this.occasion.passage);

    const predicate = verb === "kin" ? "sibling_of" : verb;
    const spec = PREDICATES[predicate];
    const introduced = this.#cast.introduced.length;
    const subject = await this.#cast.resolve(reading.subject, sentence, spec.from === "Person" ? "person" : "any");
    const object = objectWords === null ? null : await this.#objectOf(objectWords, predicate, sentence);
    if (subject.key === object?.key && (isSelfTie({ subject, predicate, object }) || spec.to !== "value or entity")) {
      throw new Unfit("its subject and object are the same");
    }
    await this.#checkKind(subject, reading.subjectKind, spec.from, verb);
    if (object) await this.#checkKind(object, reading.objectKind, spec.to, verb);

    const dating = this.#datingOf(reading, spec);
    const isUnsure =
      reading.hedged || !dating || (reading.certainty ?? 1) < DOUBTFUL || isHedged(sentence, objectWords ?? "");
    const source = isUnsure ? "agent_inference" : this.occasion.source;
    const statement: Statement = {
      ...(dating ?? UNDATED),
      subject,
      predicate,
      object,
      objectKind: objectKindOf(spec, reading, object),
      topic: groundedTopicOf(reading, spec),
      stance: reading.stance,
      alongside: reading.alongside && reading.stance === "holds",
      source,
      confidence: RANKS[source].confidence,
      eventTime: this.occasion.eventTime,
      utcOffset: this.occasion.utcOffset,
      sentence,
    };
    const ties = this.#cast.introduced
      .slice(introduced)
      .flatMap(({ of, word, relative }) =>
        kinStatements({ ...statement, ...UNDATED, subject: of, stance: "holds", alongside: false }, word, relative),
      );
    return [...ties, ...(verb === "kin" ? asKin(statement, reading.topic) : [requireTopic(statement)])];
  }

  async #objectOf(words: string, predicate: Predicate, sentence: string): Promise<Term> {
    const { to } = PREDICATES[predicate];
    if (to === "Person") return this.#cast.resolve(words, sentence, "person");
    if (to === "Organization" && /^(-|(the )?(customer|client|company))$/i.test(words) && this.occasion.passage.about) {
      return termOf(this.occasion.passage.about);
    }
    if (to !== "date" && !to.startsWith("value")) return this.#cast.resolve(words, sentence, "other");

    const value = this.#cast.literal(words, sentence);
    if (predicate === "subscribes_to")
      return termOf(value.name.replace(/(?<=\S) (plan|tier|subscription|package)$/i, ""));
    if (to !== "date") return value;
    const date =
      predicate === "born_on"
        ? birthDateOf(value.name, this.occasion)
        : scheduledDateOf(value.name, sentence, this.occasion);
    if (!date) throw new Unfit(`"${words}" is not one clear date`);
    return termOf(date);
  }

  /** Undefined for a date that the note gives and code cannot work out: the claim may not be about the present. */
  #datingOf({ when, sentence, stance }: Reading, spec: PredicateSpec): Dating | undefined {
    if (!when || spec.timeless || spec.to === "date" || !spellingIn(sentence, when)) return UNDATED;
    const dating = datingOf(when, directionOf(sentence), this.occasion);
    const isLength = dating?.ongoing && /^for /i.test(when);
    // "Was there for two years" and "going for a week" say how long, and not when.
    if (isLength && (stance !== "holds" || spec.brief)) return UNDATED;
    if (stance !== "ended" || !dating) return dating;
    return dating.validTo === null ? dating : { ...UNDATED, validTo: dating.validTo };
  }

  async #checkKind(entity: Term, read: string | undefined, needed: string, verb: string): Promise<void> {
    if (needed !== "Person" && needed !== "Organization") return;
    const kinds = [...(read ? [read] : []), ...(await this.known.kindsOf(entity))];
    const other = needed === "Person" ? "Organization" : "Person";
    if (kinds.includes(other) && (read === other || !kinds.includes(needed))) {
      throw new Unfit(
        `${verb} needs ${needed === "Person" ? "a person" : "an organisation"} there, and ${entity.name} is not one`,
      );
    }
  }
}

function endedIfFormer(reading: Reading): Reading {
  const { verb, stance, sentence, object } = reading;
  const isOver = stance === "holds" && CAN_BE_FORMER.includes(verb) && object !== null && isFormer(sentence, object);
  return isOver ? { ...reading, stance: "ended" } : reading;
}

function screen(
  { sentence, subject, topic, stance, certainty = 1 }: Reading,
  object: string | null,
  passage: Passage,
): void {
  if (object === null && stance === "holds") throw new Unfit("it has no object");
  if ([subject, object, topic].some((words) => (words?.length ?? 0) > LIMITS.nameLength))
    throw new Unfit("a name in it is too long");
  if (certainty < UNLIKELY) throw new Unfit(`the reader gave it a probability of only ${certainty.toFixed(2)}`);
  const cue = unrealCue(sentence, object ?? "") ?? makeBelieveCue(passage.text, sentence);
  if (cue) throw new Unfit(`"${cue}" does not state a fact`);
}

/** Where the sentence names the predicate's default topic, that wins over a topic that the model made up. */
function groundedTopicOf({ topic, sentence }: Reading, { values, defaultTopic }: PredicateSpec): string | null {
  if (values !== "one per topic" || !topic) return null;
  const isMadeUp = defaultTopic && spellingIn(sentence, defaultTopic) && !isSpokenOf(topic, sentence);
  return isMadeUp ? null : topicOf(topic);
}

function objectKindOf({ to }: PredicateSpec, { objectKind }: Reading, object: Term | null): ObjectKind {
  if (to !== "value or entity") return to === "value" || to === "date" ? "value" : "entity";
  const isEntity = objectKind ? objectKind !== "Value" : /^\p{Lu}\p{Ll}\D*$/u.test(object?.name ?? "");
  return isEntity ? "entity" : "value";
}

function asKin(statement: Statement, kinWord: string | null): Statement[] {
  const word = kinWordOf(kinWord?.replace(/^ex[- ]/i, "") ?? "");
  if (word && (statement.object || word.kin === "partner")) {
    return kinStatements(
      /^ex[- ]/i.test(kinWord ?? "") ? { ...statement, stance: "ended" } : statement,
      word,
      statement.object,
    );
  }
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

/** Gives a statement the topic of the slot that it belongs in. */
async function land(
  statement: Statement,
  note: readonly Statement[],
  passage: Passage,
  known: Acquaintance,
): Promise<Statement> {
  const { subject, predicate, object, topic, stance, sentence } = statement;
  const { values, defaultTopic } = PREDICATES[predicate];
  if (values !== "one per topic" || (topic && kinWordOf(topic))) return statement;

  const slots = await known.slotsOf(subject, predicate);
  const declared = [...passage.topics, ...(defaultTopic ? [defaultTopic] : [])].map((topic) => ({
    topic,
    object: null,
    sentence: null,
  }));
  const steered = topic && steer(topic, sentence ?? "", [...declared, ...slots]);
  if (slots.some((slot) => slot.topic === steered)) return { ...statement, topic: steered };
  const twin = predicate === "has_attribute" && object && topicOfTwin(sentence ?? "", object, slots);
  if (twin && !kinWordOf(twin)) return { ...statement, topic: twin };
  // A named ending finds its value under any topic, so a topic that the subject does not have could only make it miss.
  if (stance !== "holds") return { ...statement, topic: object ? null : steered };
  if (predicate === "has_attribute") return { ...statement, topic: steered };

  const replaced = note.filter(
    (other) => other.sentence === sentence && other.stance === "ended" && other.predicate === predicate,
  );
  const tied = [...replaced.map((other) => other.object), ...(predicate === "uses" ? [object] : [])];
  const inherited = slots.find((slot) => tied.some((term) => term && term.key === slot.object?.key));
  return { ...statement, topic: inherited?.topic ?? steered };
}
