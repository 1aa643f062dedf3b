import { PREDICATE_NAMES } from "../../../predicates/index.js";
import { unique } from "../../collections.js";
import { type Choices, OPERATIONS, type Query, type QueryPath, type QueryStep } from "./query.js";

const VERBS = new Map<string, QueryStep["verb"]>([
  ...(["kin", "colleague", ...PREDICATE_NAMES] as const).map((verb) => [spell(verb), verb] as const),
  ["manager", "reports_to"],
  ["boss", "reports_to"],
]);

const WORD = String.raw`[^ "\\|;#=@~\n]+`;
const PHRASE = `${WORD}( ${WORD})*`;
const IS_PHRASE = new RegExp(`^${PHRASE}$`);
const MAX_STEPS = 5;

function spell(verb: QueryStep["verb"]): string {
  return verb.replaceAll("_", " ");
}

/** Brackets make a character literal both to JavaScript and to Ollama's grammar compiler. */
function anyOf(texts: readonly string[]): string {
  const literals = unique(texts).map((text) => text.replace(/[.*+?(){}$]/g, "[$&]"));
  return `(${literals.join("|")})`;
}

function isWritable(text: string): boolean {
  return IS_PHRASE.test(text) && !/[[\]^\p{Cc}]/u.test(text);
}

/** The tuned reader's grammar for one question. A topic is left free, so that a slot that is not stored can be said. */
export function queryPattern({ starts, slots, kin }: Choices): string {
  const kinWord = anyOf([...kin.filter(isWritable), "spouse", "partner", "child"]);
  const stepOf = (verbs: readonly string[]): string =>
    String.raw` \| (kin # ${kinWord}|(~ )?${anyOf(verbs)}( # ${PHRASE})?)( = ${PHRASE})?`;
  const spelled = [...VERBS].filter(([, verb]) => !["kin", "sibling_of", "parent_of", "partner_of"].includes(verb));
  const offered = spelled.filter(([, verb]) => verb === "has_attribute" || slots.some((slot) => slot.verb === verb));

  const start = anyOf(starts.some(isWritable) ? starts.filter(isWritable) : ["-"]);
  const path = `${start}${stepOf(offered.map(([word]) => word))}(${stepOf(spelled.map(([word]) => word))}){0,${MAX_STEPS - 1}}`;
  const single = anyOf(OPERATIONS.filter((operation) => operation !== "compare" && operation !== "relation"));
  return `^ (none|relation ${start} ; ${start}|compare ${path} ; ${path}|${single} ${path}( @ ${PHRASE})?)$`;
}

export function parseQueryLine(line: string): Query | undefined {
  const [, word, body = "", when = null] = /^(\w+) (.+?)(?: @ (.+))?$/.exec(line) ?? [];
  const operation = OPERATIONS.find((known) => known === word);
  const paths = body.split(" ; ").map((path): QueryPath => {
    const [start = "", ...steps] = path.split(" | ");
    return { start, steps: steps.flatMap(parseStep) };
  });
  return operation && { operation, paths, when };
}

function parseStep(text: string): QueryStep[] {
  const [, tilde, spelled = "", topic = null, object = null] = /^(~ )?(.+?)(?: # (.+?))?(?: = (.+))?$/.exec(text) ?? [];
  const verb = VERBS.get(spelled);
  return verb ? [{ verb, inverse: Boolean(tilde), topic, object }] : [];
}

export function stepLine({
  verb,
  inverse,
  topic,
  object = null,
}: Partial<QueryStep> & Pick<QueryStep, "verb">): string {
  return `${inverse ? "~ " : ""}${spell(verb)}${topic ? ` # ${topic}` : ""}${object ? ` = ${object}` : ""}`;
}

export function queryLine({ operation, paths, when }: Query): string {
  const written = paths.map(({ start, steps }) => [start, ...steps.map(stepLine)].join(" | "));
  return `${operation} ${written.join(" ; ")}${when ? ` @ ${when}` : ""}`;
}
