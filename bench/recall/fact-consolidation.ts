import { join } from "node:path";
import { groupBy, unique } from "../../src/collections.js";
import { PREDICATES, type Recall, type RecalledFact } from "../../src/index.js";
import { keyOf } from "../../src/timeline/index.js";
import { halfOf, readJsonLines, share } from "../support/rig.js";
import { claimOf, type Triple } from "./relations.js";
import { type Findings, load, type Run } from "./run.js";

interface Statement extends Triple {
  serial: number;
  text: string;
}

interface Question {
  id: string;
  question: string;
  answers: string[];
  /** Of a 1-hop question. */
  subject?: string;
}

type Label = "holding" | "past";

const START = Date.UTC(2020, 0, 1);
const HOUR = 3_600_000;
const SENTENCES_PER_NOTE = { "6k": 1, "262k": 100 };

/** The sentences are the notes' text, and their gold triples are supplied claims, each an hour after the one before. */
export async function factConsolidation(run: Run, size: "6k" | "262k"): Promise<Findings> {
  const read = <Row>(name: string): Row[] => readJsonLines(join(run.data, `factconsolidation/${name}_${size}.jsonl`));
  const statements = read<Statement>("facts");
  const timeOf = (serial: number): Date => new Date(START + serial * HOUR);
  run.setClock(timeOf(statements.length));
  const notes = [...groupBy(statements, ({ serial }) => Math.floor(serial / SENTENCES_PER_NOTE[size]))].map(
    ([number, said]) => ({
      noteId: `n${number}`,
      text: said.map(({ text }) => text).join("\n"),
      eventTime: timeOf(said[0].serial),
      claims: said.filter((one) => !isSelfTie(one)).map((one) => ({ ...claimOf(one), eventTime: timeOf(one.serial) })),
    }),
  );
  const memory = await load(run, `factconsolidation-${size}`, notes);
  const slots = [...groupBy(statements, ({ subject, relation }) => `${subject}|${relation}`).values()];
  const newest = slots.flatMap((slot) => slot.slice(-1)).map((one) => ({ ...one, predicate: claimOf(one).predicate }));
  const isAnswerable = answerableFrom(newest);
  const stale = slots
    .filter(([first]) => PREDICATES[claimOf(first).predicate].values !== "many")
    .flatMap((slot) => slot.filter(({ object }) => object !== slot.at(-1)?.object));

  const details = [];
  for (const [hops, file] of [
    ["1-hop", "questions_sh"],
    ["multi-hop", "questions_mh"],
  ] as const) {
    for (const question of read<Question>(file).filter(({ id }) => halfOf(id) === run.half)) {
      const recalled = await memory.recall(question.question);
      const labels = stale.map((statement) => ({ text: statement.text, labels: labelsOf(statement, recalled) }));
      const shownAs = (label: Label): string[] =>
        labels.flatMap((one) => (one.labels.includes(label) ? [one.text] : []));
      const isFound = answerableFrom(recalled.facts.filter(({ standing }) => standing === "holds"));
      details.push({
        ...question,
        hops,
        found: isFound(question),
        isAnswerable: isAnswerable(question),
        staleAsHolding: shownAs("holding"),
        staleAsPast: shownAs("past"),
        context: recalled.context,
      });
    }
  }
  const among = (rows: typeof details, test: (row: (typeof details)[number]) => boolean): string =>
    share(rows.filter(test).length, rows.length);
  const found = (hops: string): string =>
    among(
      details.filter((row) => row.hops === hops),
      ({ found }) => found,
    );
  return {
    details,
    figures: {
      "contexts with any stale statement as if it held": among(details, (row) => row.staleAsHolding.length > 0),
      "contexts with one labelled as past": among(details, (row) => row.staleAsPast.length > 0),
      "1-hop: the current fact is in the context": found("1-hop"),
      "multi-hop: a whole chain to the answer is in it": found("multi-hop"),
      "the same, where the set's newest statements lead to its answer": among(
        details.filter(({ hops, isAnswerable }) => hops === "multi-hop" && isAnswerable),
        ({ found }) => found,
      ),
    },
  };
}

/** The set's counterfactuals marry a few people to themselves, which factline refuses. */
function isSelfTie(triple: Triple): boolean {
  return triple.subject === triple.object && PREDICATES[claimOf(triple).predicate].to === "Person";
}

/** How the context gives a statement, each time that it does: as a fact, or as a sentence of a note. */
function labelsOf(statement: Statement, { facts, episodes }: Recall): Label[] {
  const { predicate, topic = null } = claimOf(statement);
  const isSame = (fact: RecalledFact): boolean =>
    fact.subject === statement.subject &&
    fact.object === statement.object &&
    fact.predicate === predicate &&
    fact.topic === topic;
  return [
    ...facts.filter(isSame).map(({ standing }) => standing === "past"),
    ...episodes
      .filter(({ text }) => hasSentence(text, statement.text))
      .map(({ text }) => text.includes(`(PAST: ${statement.text})`)),
  ].map((isPast) => (isPast ? "past" : "holding"));
}

/** As a whole sentence: one about the "2014 Cup" ends with the words of one about the "Cup". */
function hasSentence(text: string, sentence: string): boolean {
  const before = text.split(sentence).slice(0, -1);
  return before.some((words) => /(^|[.…)] |PAST: )$/.test(words));
}

/** Whether these facts lead to the answer: one from the subject, or two to four from a name in the question. */
function answerableFrom(
  facts: readonly Pick<RecalledFact, "subject" | "predicate" | "object">[],
): (question: Question) => boolean {
  const edges = facts.flatMap(({ subject: from, predicate, object: to }) => [
    { from, to },
    ...(PREDICATES[predicate].symmetric ? [{ from: to, to: from }] : []),
  ]);
  const leaving = groupBy(edges, ({ from }) => keyOf(from));
  const step = (names: readonly string[]): string[] =>
    unique(names.map(keyOf))
      .flatMap((key) => leaving.get(key) ?? [])
      .map(({ to }) => to);
  return ({ question, answers, subject }) => {
    const hasAnswer = (names: readonly string[]): boolean =>
      names.some((name) => answers.some((answer) => keyOf(answer) === keyOf(name)));
    if (subject) return hasAnswer(step([subject]));
    const second = step(step(edges.map(({ from }) => from).filter((name) => question.includes(name))));
    return [second, step(second), step(step(second))].some(hasAnswer);
  };
}
