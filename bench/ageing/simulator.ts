import type { ClaimInput } from "../../src/index.js";
import { DAY } from "../../src/timeline/index.js";

export const START = Date.UTC(2024, 0, 1);
export const DAYS = 730;

/** The share of changes that nobody ever writes down. Such a slot is not mentioned again until it next changes. */
const UNWRITTEN = 0.3;

interface Kind {
  readonly predicate: ClaimInput["predicate"];
  readonly topic?: string;
  readonly values: readonly string[];
  /** The mean number of days between changes. */
  readonly lasts: number;
  readonly words: (subject: string, value: string) => string;
  readonly question: (subject: string) => string;
}

const PEOPLE = (
  "Anouk Bastian Cerys Dario Elspeth Farid Greer Hollis Ines Joaquin Katla Lorcan Mireille Nnamdi Oona Pavel Quinlan " +
  "Rosalind Soren Tamsin"
).split(" ");
const SERVICES = (
  "Ledger Courier Atlas Beacon Quarry Lantern Harbor Sieve Turnstile Almanac Foundry Gazette Mosaic Paddock Relay " +
  "Sextant Tally Vellum Wharf Zenith Bellows Compass Dovetail Kiln"
).split(" ");

function tool(topic: string, lasts: number, values: string): Kind {
  return {
    predicate: "uses",
    topic,
    lasts,
    values: values.split(", "),
    words: (subject, value) => `${subject} uses ${value} as its ${topic}.`,
    question: (subject) => `Which ${topic} does ${subject} use?`,
  };
}

function attribute(topic: string, lasts: number, values: readonly string[]): Kind {
  return {
    predicate: "has_attribute",
    topic,
    lasts,
    values,
    words: (subject, value) => `The ${topic} of ${subject} is ${value}.`,
    question: (subject) => `What is the ${topic} of ${subject}?`,
  };
}

const OF_SERVICES: readonly Kind[] = [
  tool("database", 900, "Postgres, MySQL, MongoDB, DynamoDB, Cassandra, CockroachDB"),
  tool("message queue", 1500, "Kafka, RabbitMQ, NATS, Pulsar"),
  tool("build system", 1100, "Bazel, Gradle, Buck, Pants, Earthly"),
  attribute(
    "language version",
    300,
    Array.from({ length: 12 }, (_, minor) => `Go 1.${15 + minor}`),
  ),
  attribute("licence", 8000, ["MIT", "Apache-2.0", "BSD-3-Clause"]),
  {
    predicate: "has_contact",
    topic: "maintainer",
    values: PEOPLE,
    lasts: 450,
    words: (subject, value) => `${value} is the maintainer of ${subject}.`,
    question: (subject) => `Who is the maintainer of ${subject}?`,
  },
];

const OF_PEOPLE: readonly Kind[] = [
  {
    predicate: "has_role",
    values: ["backend developer", "tech lead", "staff engineer", "engineering manager", "architect"],
    lasts: 800,
    words: (subject, value) => `${subject} has the role of ${value}.`,
    question: (subject) => `What is the role of ${subject}?`,
  },
  {
    predicate: "located_in",
    values: ["Lisbon", "Tallinn", "Leeds", "Ghent", "Krakow", "Porto"],
    lasts: 2200,
    words: (subject, value) => `${subject} lives in ${value}.`,
    question: (subject) => `Where does ${subject} live?`,
  },
  {
    predicate: "born_on",
    values: ["1984-02-11", "1990-07-23", "1993-11-05", "1979-04-30", "1997-09-14"],
    lasts: Number.POSITIVE_INFINITY,
    words: (subject, value) => `${subject} was born on ${value}.`,
    question: (subject) => `When was ${subject} born?`,
  },
];

export interface Slot {
  readonly subject: string;
  readonly predicate: Kind["predicate"];
  readonly topic: string | null;
  readonly question: string;
}

export interface SimulatedNote {
  readonly slot: Slot;
  readonly at: number;
  readonly text: string;
  readonly value: string;
}

export interface World {
  /** In order of time. */
  readonly notes: readonly SimulatedNote[];
  /** What is true on the last day. */
  readonly truth: ReadonlyMap<Slot, string>;
}

/**
 * Two years of a team. Each slot changes at random at its kind's rate, times a factor for its subject. Each subject is
 * talked about at a rate of its own, which restates one of its facts. Half of the subjects are there from the start.
 */
export function simulate(seed: number): World {
  const random = generator(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  const notes: SimulatedNote[] = [];
  const truth = new Map<Slot, string>();

  const subjects = [
    ...SERVICES.map((subject) => ({ subject, kinds: OF_SERVICES })),
    ...PEOPLE.map((subject) => ({ subject, kinds: OF_PEOPLE })),
  ];
  for (const { subject, kinds } of subjects) {
    const arrives = random() < 0.5 ? 0 : Math.floor(random() * 500);
    const churn = 2 ** (random() * 2 - 1);
    const mentionedEvery = 150 * 2 ** (random() * 4);
    for (const kind of kinds) {
      const slot = { subject, predicate: kind.predicate, topic: kind.topic ?? null, question: kind.question(subject) };
      const first = arrives + Math.floor(random() * 30);
      let value = pick(kind.values);
      let isWritten = true;
      for (let day = first; day < DAYS; day++) {
        const changes = day > first && random() < churn / kind.lasts;
        if (changes) {
          value = pick(kind.values.filter((other) => other !== value));
          isWritten = random() >= UNWRITTEN;
        }
        if (isWritten && (day === first || changes || random() < 1 / mentionedEvery)) {
          notes.push({ slot, at: START + Math.floor((day + random()) * DAY), text: kind.words(subject, value), value });
        }
      }
      truth.set(slot, value);
    }
  }
  return { notes: notes.sort((a, b) => a.at - b.at), truth };
}

/** Mulberry32. */
function generator(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
