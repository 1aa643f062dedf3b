import { PREDICATE_NAMES } from "../../../predicates/index.js";
import type { Reading, Verb } from "../reading.js";

/** The tuned reader's language, which `training/README.md` describes: `subject | verb | object # topic ! mark @ when`. */
export const VERBS = new Map<string, Verb>([
  ["kin", "kin"],
  ...PREDICATE_NAMES.map((predicate) => [predicate.replaceAll("_", " "), predicate] as const),
]);

const WORD = String.raw`([^ "\\|;#!@\n][^ "\\|;\n]*|[#!@][^ "\\|;\n]+)`;

/** Patterns here keep to what both JavaScript and Ollama's grammar compiler read. */
export const PHRASE_PATTERN = `${WORD}( ${WORD}){0,15}`;
export const VERB_PATTERN = `(${[...VERBS.keys()].join("|")})`;

const CLAIM = String.raw`${PHRASE_PATTERN} \| ${VERB_PATTERN} \| ${PHRASE_PATTERN}( # ${PHRASE_PATTERN})?( ! (ended|never|maybe|also))*( @ ${PHRASE_PATTERN})?`;

export const CLAIMS_PATTERN = `^ (none|${CLAIM}( ; ${CLAIM})*)$`;
export const SEPARATOR = " ; ";

const ONE_CLAIM = new RegExp(`^${CLAIM}$`);

export function parseClaimLine(line: string, sentence: string): Reading | undefined {
  if (!ONE_CLAIM.test(line)) return undefined;
  const [subject = "", spelled = "", rest = ""] = line.split(" | ");
  const [dateless = "", when = null] = rest.split(" @ ");
  const [unmarked = "", ...marks] = dateless.split(" ! ");
  const [object = "", topic = null] = unmarked.split(" # ");
  const verb = VERBS.get(spelled);
  return (
    verb && {
      sentence,
      subject,
      verb,
      object,
      topic,
      stance: marks.find((mark) => mark === "ended" || mark === "never") ?? "holds",
      hedged: marks.includes("maybe"),
      alongside: marks.includes("also"),
      when,
    }
  );
}
