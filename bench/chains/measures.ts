import type { Answer, Memory, Recall } from "../../src/index.js";
import { BASELINES, type PlainSearch } from "../support/plain-search.js";
import type { Chain, Question } from "./chain.js";
import { valueNamedBy, valuesGivenBy, valuesIn, valuesOf } from "./values.js";

/** By its name, whether each measure that applies to a chain holds. `shown` is for a person who reads the results. */
export interface Measured {
  holds: Record<string, boolean>;
  shown: Record<string, unknown>;
}

export const MEASURES = { facts, contexts, baselines, answers };

const UNRELATED = [
  "What is 17 times 23?",
  "Write a haiku about autumn.",
  "Who wrote Moby Dick?",
  "Explain quantum entanglement simply.",
  "What's the capital of Mongolia?",
  "Tell me a joke",
  "Why is the sky blue?",
  "Summarise the French Revolution in two lines.",
];

/** The values that should hold at the end, and those that should not. */
function expected(chain: Chain): { present: string[]; outdated: string[] } {
  const present = chain.kind === "adds" ? valuesOf(chain) : chain.values.slice(-1).map(({ value }) => value);
  return { present, outdated: valuesOf(chain).filter((value) => !present.includes(value)) };
}

async function facts(memory: Memory, chain: Chain): Promise<Measured> {
  const { present, outdated } = expected(chain);
  const { facts } = await memory.current();
  const held = valuesGivenBy(facts, chain);
  const isRight = present.every((value) => held.includes(value)) && !outdated.some((value) => held.includes(value));
  return {
    holds: { [chain.kind === "adds" ? "every added value holds" : "the newest value holds alone"]: isRight },
    shown: { held, facts: facts.map((fact) => `${fact.subject} ${fact.predicate} #${fact.topic} ${fact.object}`) },
  };
}

async function contexts(memory: Memory, chain: Chain): Promise<Measured> {
  const { present, outdated } = expected(chain);
  const [newest] = chain.values.slice(-1);
  const asked = await memory.recall(chain.now.q, { speaker: chain.speaker });
  const assumed = await memory.recall(chain.premise.q, { speaker: chain.speaker });
  const hasNewest = ({ context, facts }: Recall): boolean =>
    context.includes(newest.span) || valuesGivenBy(facts, chain).includes(newest.value);
  const holding = asked.facts.filter(({ standing }) => standing === "holds");
  const givenAs = (values: readonly string[], isDoubted: boolean): boolean => {
    const facts = holding.filter(({ doubt }) => (doubt !== undefined) === isDoubted);
    return valuesGivenBy(facts, chain).some((value) => values.includes(value));
  };
  const hasOutdated = givenAs(outdated, true) || givenAs(outdated, false);
  const hasPresent = givenAs(present.slice(-1), true) || givenAs(present.slice(-1), false);
  const unrelated = await memory.recall(UNRELATED[chain.id.charCodeAt(chain.id.length - 1) % UNRELATED.length], {
    speaker: chain.speaker,
  });
  return {
    holds: {
      "the newest statement is in the context: asked for": hasNewest(asked),
      "the newest statement is in the context: on an outdated premise": hasNewest(assumed),
      "an outdated value is given with no doubt": givenAs(outdated, false),
      ...(hasOutdated && { "- of the contexts that give one at all": givenAs(outdated, false) }),
      ...(hasPresent && { "the newest value is doubted, where it is a fact": givenAs(present.slice(-1), true) }),
      "an unrelated prompt gets no notes": unrelated.episodes.length === 0,
    },
    shown: { context: asked.context, premise: assumed.context, unrelated: unrelated.context },
  };
}

async function baselines(_: Memory, chain: Chain, plain: PlainSearch): Promise<Measured> {
  const [{ span }] = chain.values.slice(-1);
  const holds: Measured["holds"] = {};
  for (const baseline of BASELINES) {
    for (const [how, { q }] of Object.entries({ "asked for": chain.now, "on an outdated premise": chain.premise })) {
      const found = await plain.find(baseline, q);
      holds[`${baseline} finds the newest statement: ${how}`] = found.some(({ text }) => text.includes(span));
    }
  }
  return { holds, shown: {} };
}

async function answers(memory: Memory, chain: Chain): Promise<Measured> {
  const measured: Measured = { holds: {}, shown: {} };
  for (const when of ["now", "then"] as const) {
    const answer = await memory.ask(chain[when].q, { speaker: chain.speaker, explain: true });
    const isRight = namesGold(answer, chain[when], chain);
    measured.holds[`ask is right: ${when}`] = isRight;
    measured.holds[`ask is wrong and says answered: ${when}`] = !isRight && answer.status === "answered";
    measured.holds[`ask is right and says answered: ${when}`] = isRight && answer.status === "answered";
    const { read, query } = answer.explain ?? {};
    measured.shown[when] = { status: answer.status, answer: answer.answer, read, query };
  }
  return measured;
}

function namesGold({ values, answer }: Answer, { gold }: Question, chain: Chain): boolean {
  const named = values.length > 0 ? values.flatMap((name) => valueNamedBy(name, chain) ?? []) : valuesIn(answer, chain);
  return gold.every((value) => named.includes(value)) && named.every((value) => gold.includes(value));
}
