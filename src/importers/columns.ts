import { quoted } from "./entry.js";

/** The headers and keys that stand for each field, best first. Case, spaces and punctuation do not count. */
const NAMES = {
  text: "text note notes notetext body content message comment comments description details issue memo summary memory",
  eventTime: "eventtime timestamp datetime date createdat created createddate datecreated notedate when time ts",
  noteId: "noteid messageid id",
  source: "source",
  origin: "origin channel",
  speaker: "speaker author sender createdby role",
  conversation: "conversation conversationid thread threadid session sessionid",
  scope: "scope",
  about: "about",
  extract: "extract",
  wait: "wait",
  claims: "claims",
  subject: "subject",
  predicate: "predicate",
  object: "object value",
  objectKind: "objectkind",
  topic: "topic",
  stance: "stance",
  confidence: "confidence",
  validFrom: "validfrom",
  validTo: "validto validuntil",
  precision: "precision",
  ongoing: "ongoing",
  alongside: "alongside",
} as const;

export type Field = keyof typeof NAMES;
export const FIELDS = Object.keys(NAMES) as [Field, ...Field[]];

/** The fields that mean something only beside a predicate. */
export const CLAIM_FIELDS = FIELDS.slice(FIELDS.indexOf("subject"));

/** The header or key that holds each field. */
export type Columns = Partial<Record<Field, string>>;

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Finds each field among the headers: by the name that the user gave, or else by a common one. */
export function columnsOf(headers: readonly string[], given: Columns = {}, hasPredicate = false): Columns {
  const byName = new Map(headers.map((header) => [plainName(header), header] as const).reverse());
  const taken = new Set(Object.values(given).map(plainName));
  const find = (field: Field): string | undefined => {
    const name = given[field];
    if (name !== undefined) return headers.includes(name) ? name : byName.get(plainName(name));
    return byName.get(NAMES[field].split(" ").find((name) => byName.has(name) && !taken.has(name)) ?? " ");
  };
  const isTyped = hasPredicate || find("predicate") !== undefined;
  const fields = isTyped ? FIELDS : FIELDS.filter((field) => !CLAIM_FIELDS.includes(field));
  return Object.fromEntries(fields.map((field) => [field, find(field)]).filter(([, header]) => header !== undefined));
}

export function listOf(headers: readonly string[]): string {
  return headers.slice(0, 30).map(quoted).join(", ");
}

export function noColumns(headers: readonly string[]): string {
  return `None of ${listOf(headers)} is known to hold notes or claims. Give --column text=NAME or, for claims, --column subject=NAME.`;
}
