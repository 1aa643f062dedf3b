import { hashOf } from "../../src/hash.js";
import type { Predicate, Source, Stance } from "../../src/index.js";
import { DAY, isoOf } from "../../src/timeline/index.js";
import type { Call } from "./client-process.js";

export const SCOPES = ["north", "south", "east"];
/** Each write gives both slots of an account one value, so a reader who finds them apart has seen half of it. */
export const ACCOUNTS = ["Aldersea", "Corvale", "Eskil", "Fennmark", "Garrow", "Halvard", "Ombrel", "Verrin"];
export const ACCOUNT_SLOTS = ["subscribes_to", "decided"] as const;

const PEOPLE = [
  "Anko",
  "Bram",
  "Calla",
  "Dorran",
  "Edda",
  "Fitch",
  "Hesper",
  "Joss",
  "Ketil",
  "Liesl",
  "Marit",
  "Rafe",
];
const TOWNS = ["Crannock", "Dunhallow", "Karn", "Marrow", "Pell", "Tessel", "Tornby", "Vell"];
const START = Date.parse("2020-01-01T00:00:00Z");
const HOUR = DAY / 24;

export interface PlainClaim {
  subject: string;
  predicate: Predicate;
  object: string;
  topic?: string;
  stance?: Stance;
  source?: Source;
  validFrom?: string;
  validTo?: string;
}

export interface Note {
  /** Goes in as its origin, by which the checker finds it even when factline chose its id. */
  readonly tag: string;
  readonly kind: "assert" | "remember, claims given" | "remember, read at once" | "remember, left to a worker";
  readonly scope: string;
  readonly noteId: string | undefined;
  readonly eventTime: string;
  /** What it says, whether given or read by the model. */
  readonly claims: readonly PlainClaim[];
}

/** The seed fixes the notes. Which process writes which, and where a fault lands, is up to the machine. */
export class Workload {
  #draws = 0;
  #notes = 0;

  constructor(private readonly seed: number) {}

  chance(probability: number): boolean {
    return this.below(1000) < probability * 1000;
  }

  below(limit: number): number {
    return Number.parseInt(hashOf(this.seed, this.#draws++).slice(0, 8), 16) % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** Earlier than every other note, and never retracted, so that an account always has a value. */
  openings(): Note[] {
    return SCOPES.map((scope) => ({
      tag: `opening ${scope}`,
      kind: "assert",
      scope,
      noteId: "opening",
      eventTime: "2010-01-01T00:00:00.000Z",
      claims: ACCOUNTS.flatMap((account) => accountClaims(account, "Tier 0")),
    }));
  }

  next(): Note {
    const number = ++this.#notes;
    // A fifth arrive late. The milliseconds keep any two event times apart.
    const time = START + (number - (this.chance(0.2) ? this.below(500) : 0)) * HOUR + number;
    const tag = `note ${number}`;
    const base = { tag, scope: this.pick(SCOPES), noteId: this.chance(0.8) ? tag : undefined, eventTime: isoOf(time) };
    if (this.chance(0.2)) {
      const kind = this.pick(["remember, read at once", "remember, left to a worker"] as const);
      const [first, second] = this.#twoPeople();
      return { ...base, kind, claims: [this.#home(first), this.#home(second)] };
    }
    const kind = this.chance(0.8) ? "assert" : "remember, claims given";
    if (this.chance(0.5)) return { ...base, kind, claims: accountClaims(this.pick(ACCOUNTS), `Tier ${number}`) };
    return { ...base, kind, claims: this.#personalClaims(time) };
  }

  #personalClaims(time: number): PlainClaim[] {
    const [subject, other] = this.#twoPeople();
    const claims: PlainClaim[] = [
      this.#home(subject),
      { subject, predicate: "works_at", object: `${this.pick(TOWNS)} Mills` },
      { subject, predicate: this.pick(["likes", "dislikes"] as const), object: this.pick(["fennel", "quince"]) },
    ];
    if (this.chance(0.1)) claims.push({ subject, predicate: "partner_of", object: other });
    return claims.slice(this.below(3)).map((claim) => {
      if (this.chance(0.7)) return claim;
      return this.pick<PlainClaim>([
        { ...claim, stance: "ended" },
        { ...claim, source: "agent_inference" },
        { ...claim, source: "system_of_record", validFrom: isoOf(time), validTo: isoOf(time + 10 * DAY) },
        { ...claim, validFrom: isoOf(time - 20 * DAY), validTo: isoOf(time - 5 * DAY) },
      ]);
    });
  }

  #home(subject: string): PlainClaim {
    return { subject, predicate: "located_in", object: this.pick(TOWNS) };
  }

  #twoPeople(): [string, string] {
    const first = this.pick(PEOPLE);
    return [first, this.pick(PEOPLE.filter((name) => name !== first))];
  }
}

function accountClaims(subject: string, object: string): PlainClaim[] {
  return ACCOUNT_SLOTS.map((predicate) => ({ subject, predicate, object, topic: "plan" }));
}

export function callOf({ tag: origin, kind, scope, noteId, eventTime, claims }: Note): Call {
  const fields = { origin, noteId, eventTime };
  if (kind === "assert") return { verb: "assert", scope, claims: claims.map((claim) => ({ ...claim, ...fields })) };
  if (kind === "remember, claims given")
    return { verb: "remember", scope, note: { ...fields, text: `This is ${origin}.`, claims: [...claims] } };
  const text = claims.map(({ subject, object }) => `${subject} lives in ${object}.`).join(" ");
  return { verb: "remember", scope, note: { ...fields, text, wait: kind === "remember, read at once" } };
}

/** What a faultless model reads in those notes, as claim lines. */
export const SCRIPT: Record<string, string> = Object.fromEntries(
  PEOPLE.flatMap((name) => TOWNS.map((town) => [`${name} lives in ${town}.`, `${name} | located in | ${town}`])),
);
