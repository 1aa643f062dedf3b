import { PREDICATE_NAMES } from "../../../predicates/index.js";
import { MOST_STEPS, OPERATIONS, type Query, type QueryPath, type QueryStep, SELECTIONS } from "./query.js";

const VERBS = new Map<string, QueryStep["verb"]>([
  ...(["kin", "colleague", ...PREDICATE_NAMES] as const).map((verb) => [spell(verb), verb] as const),
  ["manager", "reports_to"],
  ["boss", "reports_to"],
]);

const WORD = String.raw`[^ "\\|;#=@~\n]+`;
const PHRASE = `${WORD}( ${WORD})*`;
const WRITTEN = [...VERBS].flatMap(([word, verb]) => (/^(sibling|parent|partner)_of$/.test(verb) ? [] : word));
const PATH = String.raw`${PHRASE}( \| (~ )?(${WRITTEN.join("|")})( # ${PHRASE})?( = ${PHRASE})?){1,${MOST_STEPS}}`;

/** The part of the language that the tuned reader was trained to write. */
export const QUERY_PATTERN = `^ (none|relation ${PHRASE} ; ${PHRASE}|compare ${PATH} ; ${PATH}|(get|count|previous|first|when|duration) ${PATH}( @ ${PHRASE})?)$`;

const LINE = new RegExp(`^(?:(${OPERATIONS.join("|")}) )?(?:(${SELECTIONS.join("|")}) )?(.+?)(?: @ (.+))?$`);

function spell(verb: QueryStep["verb"]): string {
  return verb.replaceAll("_", " ");
}

export function parseQueryLine(line: string): Query | undefined {
  const [, operation, selection, body = "", when = null] = LINE.exec(line) ?? [];
  if (!operation && !selection) return undefined;
  return {
    operation: OPERATIONS.find((known) => known === operation) ?? "get",
    selection: SELECTIONS.find((known) => known === selection) ?? "holding",
    paths: body.split(" ; ").map((path): QueryPath => {
      const [start = "", ...steps] = path.split(" | ");
      return { start, steps: steps.flatMap(parseStep) };
    }),
    when,
  };
}

function parseStep(text: string): QueryStep[] {
  const [, tilde, spelled = "", topic = null, object = null] = /^(~ )?(.+?)(?: # (.+?))?(?: = (.+))?$/.exec(text) ?? [];
  const verb = VERBS.get(spelled);
  return verb ? [{ verb, inverse: Boolean(tilde), topic, object }] : [];
}

export function stepLine({ verb, inverse, topic, object }: QueryStep): string {
  return `${inverse ? "~ " : ""}${spell(verb)}${topic ? ` # ${topic}` : ""}${object ? ` = ${object}` : ""}`;
}

export function queryLine({ operation, selection, paths, when }: Query): string {
  const opening = selection === "holding" ? operation : `${operation} ${selection}`.replace(/^get /, "");
  const written = paths.map(({ start, steps }) => [start, ...steps.map(stepLine)].join(" | "));
  return `${opening} ${written.join(" ; ")}${when ? ` @ ${when}` : ""}`;
}
