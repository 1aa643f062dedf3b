import { unique } from "../collections.js";
import { selfOf } from "../english/self.js";
import { takesTopic } from "../english/slots.js";
import { stemsOf } from "../english/words.js";
import type { ScopeTransaction } from "../graph/index.js";
import type { QuestionReading } from "../reader/questions/query.js";
import { type Gathered, gather } from "../recall/gather.js";
import type { Found } from "../recall/notes/search.js";
import { visibleFacts } from "../recall/time-frame.js";
import type { View } from "../relations/index.js";
import { type AnswerDoubt, doubtOn } from "./doubt.js";
import { type Evidence, evidenceOf, inWords, MOST_FACTS, type Sentence } from "./evidence.js";
import { type Graph, StoredGraph } from "./graph.js";
import type { Outcome } from "./inquiry.js";
import { type Question, questionOf } from "./question.js";
import { runQuery } from "./run.js";
import { factsAlong, predicatesOf } from "./search.js";
import { Voice } from "./voice.js";

/** All that an answer is made from. */
export interface Snapshot {
  readonly view: View;
  readonly question: Question;
  readonly gathered: Gathered;
  readonly evidence: Evidence;
  /** The latest facts of the slots that the reader's query names, in words. */
  readonly inSlots: readonly Sentence[];
  readonly claimOf: Graph["claimOf"];
  readonly outcome?: Outcome;
  readonly doubt?: AnswerDoubt;
}

/** Makes all of one question's reads of the graph, in one transaction. It calls no model. */
export async function snapshotFor(tx: ScopeTransaction, found: Found, reading: QuestionReading): Promise<Snapshot> {
  const gathered = await gather(tx, found);
  const { links, frame } = gathered;
  const { slots, settings } = tx;
  const view = { tx, asOf: frame.at, knownAt: frame.knownAt };
  const naming = tx.naming(frame.knownAt);
  const question = questionOf(found.query.question, {
    ...{ links, slots, naming, now: frame.at },
    about: settings.about === null ? links.self : naming.entity(selfOf({ speaker: null, about: settings.about })),
    nearby: gathered.facts.map(({ fact }) => fact.subject),
  });
  const evidence = evidenceOf(found, gathered, question);

  const steps = reading.query?.paths.flatMap(({ steps }) => steps) ?? reading.slots ?? [];
  const senses = [...question.words.flatMap(({ senses }) => senses), ...steps];
  const topics = senses.flatMap(({ topic }) => (topic ? slots.wordingsOf(topic) : []));
  const graph = new StoredGraph(view, {
    stems: unique([question.text, ...topics].flatMap(stemsOf)),
    predicates: predicatesOf(
      senses.filter(({ topic, verb }) => !topic || verb === "kin" || verb === "colleague" || !takesTopic(verb)),
    ),
  });
  const voice = new Voice(question.you, frame.at, graph);
  const inquiry = { question, reading, graph, slots, voice, now: frame.at };
  const outcome = await runQuery(inquiry, evidence.all);
  const inSlots = visibleFacts(await factsAlong(inquiry), frame)
    .sort((a, b) => b.statedAt - a.statedAt)
    .slice(0, MOST_FACTS)
    .map((fact) => inWords(fact, graph.claimOf(fact), frame.at));
  const doubt = outcome && (await doubtOn(tx, outcome, { question, evidence, frame, found }));
  return { view, question, gathered, evidence, inSlots, outcome, doubt, claimOf: graph.claimOf.bind(graph) };
}
