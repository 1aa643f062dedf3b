import { type Assertion, FactlineError, type NoteInput, PREDICATES, type Predicate, SOURCES } from "../index.js";
import { partsOf } from "./chats/parts.js";
import { CLAIM_FIELDS, type Columns, columnsOf, type Field, plainName } from "./columns.js";
import { type DateOrder, isAmbiguous, isoDateOf, orderShownBy } from "./dates.js";
import { type Finding, type Message, problem, quoted, remark, type Writable, warning } from "./entry.js";
import { isTooDeep, type Row, type Rows } from "./json.js";
import type { ReadOptions } from "./options.js";

type Fields = Partial<Record<Field, unknown>>;

const MOST_REMARKS = 50;
const TIMES = ["eventTime", "validFrom", "validTo"] as const;
const YES_OR_NO = new Map([
  ...["true", "yes", "y", "1"].map((word) => [word, true] as const),
  ...["false", "no", "n", "0"].map((word) => [word, false] as const),
]);

/** Makes a note or a typed claim of each row. `rows` is called a second time if a date's order is in doubt. */
export async function* readRows(rows: () => Rows, options: ReadOptions): AsyncGenerator<Finding> {
  const fieldsOf = fieldFinder(options);
  const said = new Set<string>();
  const isNews = ({ message }: Message): boolean => said.size < MOST_REMARKS && said.size < said.add(message).size;
  let settled: { order?: DateOrder } | undefined = options.dateOrder && { order: options.dateOrder };

  for await (const row of rows()) {
    if (row.kind !== "row") {
      yield row;
      continue;
    }
    const { fields, messages } = fieldsOf(row);
    yield* messages.filter(isNews);
    if (isMachinery(row)) {
      yield* [warning("Messages of the system and of tools are left out.")].filter(isNews);
      continue;
    }
    if (Array.isArray(fields.text)) {
      const { text, others } = partsOf(fields.text);
      if (others > 0) yield* [warning("Parts that are not text, such as images, are left out.")].filter(isNews);
      if (text === "" && others > 0 && isTurn(row)) continue;
      fields.text = text;
    }
    if (!settled && datesOf(fields).some(isAmbiguous)) {
      settled = { order: await orderProvedBy(rows(), options) };
      if (settled.order) yield remark(`Dates are in the order ${settled.order}, as some of them can only be.`);
    }
    try {
      const writable = writableOf(fields, options, settled?.order);
      yield* unranked(fields, options).filter(isNews);
      if (writable.kind === "note" && isChat(row, fields)) writable.note.redact = true;
      yield { ...writable, line: row.line };
    } catch (error) {
      if (!(error instanceof FactlineError)) throw error;
      yield problem(error.message, row.line);
    }
  }
}

function isTurn({ cells }: Row): boolean {
  return "role" in cells && "content" in cells;
}

function isChat(row: Row, { speaker, conversation }: Fields): boolean {
  return isTurn(row) || (speaker !== undefined && (conversation !== undefined || "role" in row.cells));
}

function isMachinery(row: Row): boolean {
  const { role, content, tool_calls } = row.cells;
  const isCall = !content && Array.isArray(tool_calls);
  return isCall || (isTurn(row) && ["system", "tool", "function", "developer"].some((other) => other === role));
}

/** Rows of JSON can each have their own keys, but mostly have those of the row before. */
function fieldFinder(options: ReadOptions): (row: Row) => { fields: Fields; messages: Message[] } {
  let last = { keys: "", columns: {} as Columns };
  return ({ cells }) => {
    const headers = Object.keys(cells);
    const keys = JSON.stringify(headers);
    const isSame = keys === last.keys;
    if (!isSame) last = { keys, columns: columnsOf(headers, options.columns, Boolean(options.predicate)) };
    const filled = Object.entries(last.columns)
      .map(([field, header]) => [field, typeof cells[header] === "string" ? cells[header].trim() : cells[header]])
      .filter(([, value]) => value !== "" && value !== null && value !== undefined);
    return { fields: Object.fromEntries(filled), messages: isSame ? [] : describe(last.columns, headers) };
  };
}

function describe(columns: Columns, headers: readonly string[]): Message[] {
  const used = new Set(Object.values(columns));
  const unused = headers.filter((header) => header !== "" && !used.has(header)).slice(0, MOST_REMARKS);
  return [
    ...Object.entries(columns).map(([field, header]) => remark(`${field} comes from ${quoted(header)}.`)),
    ...unused.map((header) => warning(`${quoted(header)} is left out. To use it, give --column FIELD=NAME.`)),
  ];
}

async function orderProvedBy(rows: Rows, options: ReadOptions): Promise<DateOrder | undefined> {
  const fieldsOf = fieldFinder(options);
  const orders = new Set<DateOrder>();
  for await (const row of rows) {
    if (row.kind !== "row") continue;
    for (const order of datesOf(fieldsOf(row).fields).map(orderShownBy)) if (order) orders.add(order);
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}

function datesOf(fields: Fields): unknown[] {
  return [...TIMES.map((field) => fields[field]), ...(takesDate(wordOf(fields.predicate)) ? [fields.object] : [])];
}

/** The types are only hoped for here. Every note and claim is checked before it is written. */
function writableOf(fields: Fields, options: ReadOptions, order: DateOrder | undefined): Writable {
  if (options.columns?.scope && fields.scope === undefined)
    throw new FactlineError("invalid_input", `scope: ${quoted(options.columns.scope)} is empty.`);
  const source = SOURCES.find((source) => source === wordOf(fields.source));
  const where = { scope: textOf(fields.scope), about: textOf(fields.about) } as Pick<Writable, "scope" | "about">;
  const common = defined({
    noteId: textOf(fields.noteId),
    eventTime: timeOf("eventTime", fields, order),
    source,
    origin: textOf(fields.origin ?? (source ? undefined : fields.source)) ?? options.origin,
  });
  const isTyped = options.predicate !== undefined || CLAIM_FIELDS.some((field) => field in fields);
  const claim = isTyped ? claimOf(fields, options, order) : undefined;
  const speaker = textOf(fields.speaker) ?? options.speaker;
  if (claim && fields.text === undefined) {
    // A claim has no note around it to say who "I" is.
    const [subject, object] = [claim.subject, claim.object].map((name) => (name === "I" && speaker) || name);
    return { ...where, kind: "claim", claim: defined({ ...common, ...claim, subject, object }) as Assertion };
  }
  const listed = listOf(fields.claims);
  const note = defined({
    ...common,
    text: textOf(fields.text),
    speaker,
    conversation: textOf(fields.conversation),
    claims: claim ? [claim, listed ?? []].flat() : listed,
    extract: flagOf(fields.extract),
    wait: flagOf(fields.wait),
  });
  return { ...where, kind: "note", note: note as NoteInput };
}

function claimOf(fields: Fields, options: ReadOptions, order: DateOrder | undefined): Fields {
  const predicate = wordOf(fields.predicate) ?? options.predicate;
  const isDate = takesDate(predicate) && !/^(--\d\d-\d\d|\d{4}-\d\d)$/.test(spellingOf(fields.object));
  // "2019" and "2019-06" say how exact they are.
  const [, year, month] = /^(\d{4})(?:-(\d\d))?$/.exec(spellingOf(fields.validFrom)) ?? [];
  return defined({
    subject: textOf(fields.subject),
    predicate,
    object: isDate ? timeOf("object", fields, order)?.replace("T00:00:00.000Z", "") : textOf(fields.object),
    objectKind: wordOf(fields.objectKind),
    topic: textOf(fields.topic) ?? options.topic,
    stance: wordOf(fields.stance),
    confidence: numberOf(fields.confidence),
    validFrom: year ? `${year}-${month ?? "01"}-01` : timeOf("validFrom", fields, order),
    validTo: timeOf("validTo", fields, order),
    precision: wordOf(fields.precision) ?? (year && (month ? "month" : "year")),
    ongoing: flagOf(fields.ongoing),
    alongside: flagOf(fields.alongside),
  });
}

function unranked({ source }: Fields, options: ReadOptions): Message[] {
  if (typeof source !== "string" || options.source) return [];
  const isKnown = [...SOURCES, ...Object.keys(options.ranks ?? {})].map(plainName).includes(plainName(source));
  return isKnown ? [] : [warning(`The source ${quoted(source)} has the default rank. Give it another with --rank.`)];
}

function takesDate(predicate: unknown): boolean {
  return typeof predicate === "string" && PREDICATES[predicate as Predicate]?.to === "date";
}

function timeOf(field: Field, fields: Fields, order: DateOrder | undefined): string | undefined {
  try {
    return fields[field] === undefined ? undefined : isoDateOf(fields[field], order);
  } catch (error) {
    throw error instanceof FactlineError ? new FactlineError(error.code, `${field}: ${error.message}`) : error;
  }
}

/** In a table, a list of claims is JSON in one cell. */
function listOf(value: unknown): unknown {
  try {
    return typeof value === "string" && !isTooDeep(value) ? JSON.parse(value) : value;
  } catch {
    throw new FactlineError("invalid_input", `claims: ${quoted(value)} is not a JSON array.`);
  }
}

/** "Works at" and "WORKS_AT" are `works_at`. */
function wordOf(value: unknown): unknown {
  return typeof value === "string" ? value.toLowerCase().replace(/[\s-]+/g, "_") : value;
}

function textOf(value: unknown): unknown {
  return typeof value === "number" ? String(value) : value;
}

/** Empty for what is neither text nor a number. */
function spellingOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function numberOf(value: unknown): unknown {
  const number = typeof value === "string" ? Number(value.replace(",", ".")) : value;
  if (Number.isNaN(number)) throw new FactlineError("invalid_input", `confidence: ${quoted(value)} is not a number.`);
  return number;
}

function flagOf(value: unknown): unknown {
  return YES_OR_NO.get(spellingOf(value).toLowerCase()) ?? value;
}

function defined(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
