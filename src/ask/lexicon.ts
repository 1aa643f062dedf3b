import type { Predicate } from "../../predicates/index.js";
import { MONTH_PATTERN } from "../english/calendar.js";
import { stemOf } from "../english/words.js";

/** The English that asks for a predicate. Each pattern is tried at the start of a word. */
interface Cue {
  /** Nouns for a fact's object: "Edda's employer". */
  readonly object?: string;
  /** Nouns for its subject: "Eskil's employees". */
  readonly subject?: string;
  /** Verbs that run from subject to object: "Edda works at Eskil". */
  readonly verb?: string;
  /** Verbs that run the other way: "Eskil employs Edda". */
  readonly reversed?: string;
}

const CUES: Readonly<Partial<Record<Predicate, Cue>>> = {
  partner_of: { object: "marr(y|ied|iage)|dating|together" },
  friend_of: { object: "friends?|pals?" },
  born_on: {
    object: "born(?! in\\b(?! \\d))|birthdays?|birth ?date|birth|b-?day|age|old(er|est)?|young(er|est)|elde(r|st)",
  },
  located_in: {
    object: "where|location|home|hometown|headquarters|residence|city|town",
    subject: "residents?",
    verb: "liv(e|es|ed|ing)|based|located|headquartered|resid(e|es|ed|ing)|mov(e|es|ed|ing)|relocat\\w+|ke(ep|eps|pt)|put|stored?|stay(s|ing)?",
  },
  works_at: {
    object: "employers?|company|firm|workplace|job",
    subject: "employees?|staff",
    verb: "work(s|ed|ing)?(?! (on|as|with)\\b)|join(s|ed)?|employed(?! by)|hired(?! by)",
    reversed: "employ(s|ed)?|hired?",
  },
  has_role: {
    object:
      "role|job|title|position|occupation|profession|do(?=[?]|$| for (a living|work)| before| now)|(?<=for a )living",
    verb: "work(s|ed|ing)?(?= as)|bec[ao]me|promoted",
  },
  reports_to: {
    object: "managers?|boss(es)?|supervisors?",
    subject: "reports(?! to)",
    verb: "(report|answer)(s|ed|ing)?(?= to)",
    reversed: "manag(e|es|ed|ing)|supervis(e|es|ed)",
  },
  studies_at: {
    object: "school|university|uni|college",
    subject: "students?",
    verb: "stud(y|ies|ied|ying)|attend(s|ed|ing)?|educated|enrolled",
  },
  member_of: {
    object: "teams?|clubs?|groups?|bands?|member(?= of)|membership|part",
    subject: "members",
    verb: "belong(s|ed)?|join(s|ed)?",
  },
  works_on: { object: "projects?", verb: "work(s|ed|ing)?(?= on)" },
  travels_to: {
    object: "trips?|holidays?|vacations?|flights?|journey|getaway|away|abroad|back",
    verb: "travel\\w*|visit\\w*|fl(y|ies|ying|ew)|go(es|ing)?|went|leav(e|es|ing)(?= for)|head(ing|ed)|been(?= to)",
  },
  scheduled_for: { object: "when|date|day|due|deadline|scheduled|rescheduled|moved|planned" },
  likes: { object: "hobb(y|ies)|interests|favou?rites?", verb: "lik(e|es|ed)|lov(e|es|ed)|enjoy(s|ed)?" },
  dislikes: { verb: "dislik(e|es|ed)|hat(e|es|ed)|stand|(?<=(not|n't)( \\w+){0,2} )like" },
  prefers: { object: "preferences?|preferred|favou?rites?|best", verb: "prefers?|(lik(e|es)|wants?)(?=( us| me)? to)" },
  owns: { object: "possessions", subject: "owners?|whose", verb: "own(s|ed)?|buy|bought" },
  uses: { object: "tools?|vendors?", subject: "users?", verb: "us(e|es|ed|ing)|adopt(ed)?|switch(ed)?" },
  depends_on: {
    object: "dependenc(y|ies)",
    subject: "dependents?",
    verb: "depend(s|ed)?|rel(y|ies|ied)|need(s|ed)?|requir(e|es|ed)",
  },
  decided: { object: "decisions?|policy", verb: "decid(e|es|ed)|agreed?|cho(ose|se|sen)" },
  subscribes_to: { object: "plans?|tiers?|subscriptions?", verb: "subscrib\\w+|(up|down)grad\\w+|pay(s|ing)?(?= for)" },
  has_contact: { object: "contacts?|(talk|speak)(?= to)" },
};

const PATTERNS = new Map(
  Object.entries(CUES).map(([predicate, cue]) => [
    predicate,
    Object.entries(cue).map(([kind, words]) => ({ kind, pattern: new RegExp(`(?:${words})(?![\\p{L}])`, "iuy") })),
  ]),
);

/** Which way the word at `at` asks for a predicate to be followed from a name at `from`, if it asks for it at all. */
export function cuedDirection(predicate: Predicate, text: string, at: number, from: number): "out" | "in" | undefined {
  const cue = PATTERNS.get(predicate)?.find(({ pattern }) => {
    pattern.lastIndex = at;
    return pattern.test(text);
  });
  if (!cue) return undefined;
  if (cue.kind === "object" || cue.kind === "subject") return cue.kind === "object" ? "out" : "in";
  const isPassive = /^\S+ by\b/.test(text.slice(at));
  const turns = [at < from, cue.kind === "reversed", isPassive].filter(Boolean).length;
  return turns % 2 === 0 ? "out" : "in";
}

const KINDS = "place|city|town|country|company|organi[sz]ation|institution|services?|account|date";
const INCIDENTAL = new RegExp(
  `^(${[
    // Manners and padding.
    "hey|hi|ok|okay|remind|remember|recall|check(ing)?|list|show|give|again|really|exactly|actually|anyone|anybody|someone|whats|whos|wheres|whens|ones?|up|out|off|over|got|get|gets|take|takes|took|ever|yet|far|called|named?|names|known|total|number|amount|times?|mention(ed)?|said|say|.*n't",
    // The kind of thing that is wanted, and verbs that only join it to the rest.
    `${KINDS}|where|when|whose|person|people|individual|man|woman|entity|things?|kind|sort|type|customer|client|direct|way|point`,
    "serv(es?|ed|ing)|holds?|held|associated|according|considered|regarded|responsible",
    // Time, and what chooses between values in time.
    "current(ly)?|still|today|tomorrow|yesterday|present|moment|nowadays|recent(ly)?|latest|most|new|last|next|upcoming|coming|ago|since|until|till|during|between|long|days?|weeks?|months?|years?|[12]\\d{3}|\\d\\d?(st|nd|rd|th)",
    `${MONTH_PATTERN}|spring|summer|autumn|winter|previous(ly)?|former(ly)?|prior|old|first|very|original(ly)?|initial(ly)?`,
    "start(s|ed)?|beg[iau]ns?|end(s|ed)?|stop(ped)?|quit|leave|left|earlier|later|sooner|ahead|same|comes?|falls?|fell|happen(s|ed|ing)?|occurs?|lands?",
  ].join("|")})$`,
);

/** Whether a question can be answered rightly by a path that does not account for this word. */
export function isIncidental(word: string): boolean {
  return INCIDENTAL.test(word);
}

/** Padding in "Which city…", but not in "my sister's city". */
export function isKind(word: string): boolean {
  return new RegExp(`^(${KINDS})$`).test(word);
}

/** Words of one meaning whose spellings do not show it. */
const KINDRED = new Map(
  [
    "author write wrote written writer",
    "birthplace born birth",
    "death die died dies",
    "language speak spoke spoken",
    "salary earn wage",
    "height tall",
    "price cost",
    "maker make made manufacturer producer produced",
    "origin originate created",
    "religion religious faith",
    "head chief leader",
    "phone telephone mobile",
    "builder build built",
    "contact reach touch communicate communication",
    "colour color",
    "favourite favorite",
  ].flatMap((line) => line.split(" ").map((word, _, [first]) => [stemOf(word), first] as const)),
);

/** Whether two stems are forms of one word, as "found" and "founder" are. */
export function areAlike(a: string, b: string): boolean {
  if (a === b || (KINDRED.has(a) && KINDRED.get(a) === KINDRED.get(b))) return true;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (!long.startsWith(short) || /\d/.test(long)) return false;
  return (
    short.length >= 4 && /^\p{L}?(e|er|or|r|t|ic|al|ion|ation|ment|ship|ist|ian|ous)?$/u.test(long.slice(short.length))
  );
}
