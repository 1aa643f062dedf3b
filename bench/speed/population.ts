import { randomUUID } from "node:crypto";
import type { Assertion, Factline, Memory } from "../../src/index.js";
import { below } from "./timing.js";

export const FACTS_PER_PERSON = 10;
const PEOPLE_PER_CALL = 100;
/** So that organisations, towns and directors are hubs, which grow with the scope. */
const HUBS = 200;

export const personOf = (n: number): string => `Person ${n}`;
export const employerOf = (n: number, job: number): string => `Firm ${(n + job) % HUBS}`;

/** Three jobs and two homes in turn, a role, and two chains of two ties. */
export function factsOf(n: number): Assertion[] {
  const subject = personOf(n);
  const eventTime = "2020-01-01";
  return [
    ...[0, 1, 2].map<Assertion>((job) => ({
      subject,
      predicate: "works_at",
      object: employerOf(n, job),
      eventTime: `202${job}-01-01`,
    })),
    ...[0, 1].map<Assertion>((home) => ({
      subject,
      predicate: "located_in",
      object: `Town ${(n + home) % HUBS}`,
      eventTime: `202${home}-06-01`,
    })),
    { subject, predicate: "has_role", object: `Grade ${n % 7}`, eventTime },
    { subject, predicate: "reports_to", object: `Manager ${n}`, eventTime },
    { subject: `Manager ${n}`, predicate: "reports_to", object: `Director ${n % HUBS}`, eventTime },
    { subject: `Parent ${n}`, predicate: "parent_of", object: subject, eventTime },
    { subject: `Elder ${n}`, predicate: "parent_of", object: `Parent ${n}`, eventTime },
  ];
}

/** Facts about made-up people, spread evenly over some scopes, and written through `assert`. */
export class Population {
  readonly #memories: readonly Memory[];
  #peoplePerScope = 0;
  /** A record time at which all the facts so far were known. */
  knownAt = "";

  constructor(factline: Factline, scopes: number) {
    const run = randomUUID();
    this.#memories = Array.from({ length: scopes }, (_, index) => factline.scope(`${run}-${index}`));
  }

  async growTo(facts: number): Promise<void> {
    const people = Math.ceil(facts / FACTS_PER_PERSON / this.#memories.length);
    for (const memory of this.#memories) {
      for (let first = this.#peoplePerScope; first < people; first += PEOPLE_PER_CALL) {
        const length = Math.min(PEOPLE_PER_CALL, people - first);
        const claims = Array.from({ length }, (_, index) => factsOf(first + index)).flat();
        this.knownAt = (await memory.assert(claims)).recordedAt;
      }
    }
    this.#peoplePerScope = people;
  }

  anyone(): { memory: Memory; n: number; subject: string } {
    const n = below(this.#peoplePerScope);
    return { memory: this.#memories[below(this.#memories.length)] as Memory, n, subject: personOf(n) };
  }
}
