import { PREDICATES } from "../../predicates/index.js";
import type { Graph } from "../../src/ask/graph.js";
import { questionOf } from "../../src/ask/question.js";
import { runQuery } from "../../src/ask/run.js";
import { Voice } from "../../src/ask/voice.js";
import { Slots } from "../../src/english/slots.js";
import { parseQueryLine, queryLine } from "../../src/reader/questions/query-lines.js";
import { link } from "../../src/recall/linking.js";
import { crossings, joined } from "../../src/relations/index.js";
import { isFact, Naming, SELF, termOf, timeline } from "../../src/timeline/index.js";
import { claimOf } from "../support/claims.js";

/** When it was said, and "subject predicate#topic object" with bars between them; then any more of the claim. */
export type Said = readonly [eventTime: string, claim: string, more?: object];

const NOW = Date.parse("2025-07-10T12:00Z");

/** Runs queries on facts that the time rules derive in memory. Siblings are its only relatives. */
export function queriesOn(said: readonly Said[], about?: string) {
  const termFor = (name: string) => (name === "I" ? SELF : termOf(name));
  const claims = said.map(([eventTime, line, more]) => {
    const [subject, slot, object] = line.split(" | ");
    const [predicate, topic] = slot.split("#");
    const objectKind = /value|date/.test(PREDICATES[predicate].to) && !/^\p{Lu}\D*$/u.test(object) ? "value" : "entity";
    const claim = claimOf({ subject, predicate, topic, object, eventTime, ...more });
    return { sentence: null, ...more, ...claim, subject: termFor(subject), object: termFor(object), objectKind };
  });
  const facts = timeline("", claims as never).beliefs.filter(isFact);
  const entities = claims.flatMap(({ subject, object, objectKind }) => [
    subject,
    ...(objectKind === "entity" ? [object] : []),
  ]);
  const naming = new Naming([]);
  const tx = {
    naming: () => naming,
    settings: { about: about ?? null },
    run: async (_, { given: { keys, words } }) =>
      entities.flatMap((entity) =>
        [
          ...(keys.includes(entity.key) ? [null] : []),
          ...words.filter((word) => entity.key.startsWith(`${word} `)),
        ].map((word) => ({ ...entity, labels: [], word })),
      ),
  } as never;
  const ties = crossings({ tx, asOf: NOW }, facts as never).sort((a, b) => a.fact.from - b.fact.from);
  const tiesOf = (from) => ties.filter((tie) => from.some(({ key }) => key === tie.from.key));
  const graph: Graph = {
    isCut: false,
    tiesOf: async (from) => tiesOf(from),
    tiesOfAnyone: async (predicates) =>
      ties.filter(({ fact, isForward }) => isForward && predicates.includes(fact.predicate)),
    follow: async (from, relation) =>
      from.flatMap((start) =>
        tiesOf([start.end])
          .filter(({ fact }) => relation.kind === "kin" && `${relation.word.kin}_of` === fact.predicate)
          .map((tie) => joined(start, { end: tie.to, path: [tie] })),
      ),
    between: async () => [],
    claimOf: ({ claimId }) => claims.find(({ id }) => id === claimId) as never,
  };

  /** `line` is the query that a reader wrote or, after "slots", the steps that it saw. */
  return async (text: string, line = "none") => {
    const links = await link(tx, text);
    const slots = new Slots();
    const nearby = facts.map(({ subject }) => subject);
    const question = questionOf(text, { links, about: links.self, nearby, slots, naming, now: NOW });
    const query = parseQueryLine(line.replace(/^slots/, "get - |"));
    const reading = line.startsWith("slots") ? { slots: query?.paths[0].steps } : { query };
    const outcome = await runQuery(
      { question, reading, graph, slots, voice: new Voice(question.you, NOW, graph), now: NOW },
      [],
    );
    const isSure = outcome?.ignored.length === 0 && !outcome.results.some(({ assumes }) => assumes);
    return outcome && { ...outcome, isSure, line: queryLine(outcome.query), values: outcome.values.toSorted() };
  };
}
