import { parse as parsePath } from "node:path";
import type { DateOrder } from "../dates.js";
import { type Block, type Document, sectionOf } from "./document.js";
import { dateOf } from "./identity.js";

export type Standing = "in force" | "superseded" | "undecided";

/** What a record says about itself, and about the records before and after it. */
export interface DecisionRecord {
  /** Its file's name, with no extension. Titles and their numbers get copied from record to record. */
  name: string;
  date: string | undefined;
  status: string;
  standing: Standing;
  decision: string;
  /** Links, numbers and titles that may each name another record. */
  successors: string[];
  predecessors: string[];
}

const DECISION_LENGTH = 300;
const DECISION = /^(\d\W*)?(the )?(decisions?|decision outcome|proposal)\W*$/i;
const CHOICE = /\b(chosen?|decided (to|on|that)|opted|we will)\b/i;
const CONTEXT = /^(\d\W*)?context( and problem statement)?\W*$/i;
const STATUS = /^(\d\W*)?status\W*$/i;

const IN_PART = /\b(partly|partially|in part|amended by|extended by|clarified by)\b/i;
const SUPERSEDED = /\b(super[sc]eded|replaced|deprecated|obsoleted?|retired|reverted|withdrawn)\b/i;
const SUPERSEDED_BY = /\bsuper[sc]eded by\b/i;
const SUPERSEDES = /\b(super[sc]edes|replaces|obsoletes)\b/i;
const ACCEPTED = /\b(?<!not (yet )?|be )(accepted|approved|adopted|agreed|decided|implemented|active|final|done)\b/i;

/** A record is a document with a status and a decision. */
export function decisionRecordOf(file: string, document: Document, order?: DateOrder): DecisionRecord | undefined {
  const property = document.properties.get("status");
  const status = property ? [property] : sectionOf(document, STATUS);
  const decision = sectionOf(document, DECISION);
  const { name } = parsePath(file);
  if (!status?.[0] || !decision) return undefined;

  const inPart = status.filter(({ text }) => IN_PART.test(text) && !SUPERSEDES.test(text));
  const ended = status.filter(({ text }) => SUPERSEDED.test(text) && !IN_PART.test(text));
  const replacing = status.filter(({ text }) => SUPERSEDES.test(text) && !IN_PART.test(text));
  const isInForce =
    inPart.length + replacing.length === status.length || status.some(({ text }) => ACCEPTED.test(text));
  const said = ended.length > 0 ? ended : inPart;
  // A bare "Superseded" leaves it to the body to say by what.
  const inBody = document.blocks.filter(({ text, links }) => links.length > 0 && SUPERSEDED_BY.test(text));
  const heading = document.blocks.find(({ level }) => level > 0)?.text ?? "";
  const isTitled = ![STATUS, CONTEXT, DECISION].some((section) => section.test(heading));
  const title = document.properties.get("title")?.text ?? (isTitled ? heading : "");
  return {
    name,
    date: dateOf(file, document, order),
    status: oneLine((said[0] ?? status[0]).text)
      .replace(/ (by|in|on)\b.*/i, "")
      .slice(0, 40)
      .toLowerCase(),
    standing: ended.length > 0 ? "superseded" : isInForce ? "in force" : "undecided",
    decision: shortened(
      [title.replace(/^(adr\W*)?\d+\s*[.:–-]\s+/i, ""), proseOf(fromTheChoice(decision))].filter(Boolean).join(": "),
    ),
    successors: said.length > 0 ? [...said, ...inBody].flatMap(referencesIn) : [],
    predecessors: replacing.flatMap(referencesIn),
  };
}

/** A long section often weighs the options first, and would be cut short before it says which one was taken. */
function fromTheChoice(section: readonly Block[]): readonly Block[] {
  const choice = section.findIndex(({ text }) => CHOICE.test(text));
  return choice > 0 && proseOf(section.slice(0, choice)).length > DECISION_LENGTH / 2 ? section.slice(choice) : section;
}

/** The section's prose as one text, with a list's items set apart. */
function proseOf(section: readonly Block[]): string {
  return section
    .filter(({ level, text }) => level === 0 && !SUPERSEDED_BY.test(text))
    .map(({ text }, index, all) => (index === all.length - 1 || /[.!?:;,]$/.test(text) ? text : `${text};`))
    .join(" ");
}

function referencesIn({ text, links }: Pick<Block, "text" | "links">): string[] {
  if (links.length > 0) return links.map((link) => parsePath(link.replace(/[#?].*/, "")).name);
  const [, named] = /\b(?:by|super[sc]edes|replaces|obsoletes)\b:? *(.+)/i.exec(text) ?? [];
  return named ? [named] : [];
}

function shortened(text: string): string {
  const line = oneLine(text);
  if (line.length <= DECISION_LENGTH) return line;
  return `${line.slice(0, DECISION_LENGTH).replace(/ \S*$|\p{Surrogate}$/u, "")}…`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
