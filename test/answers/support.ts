import { parseQueryLine } from "../../src/reader/questions/query-lines.js";
import { fakeOllama } from "../support/fake-ollama.js";
import { manualClock, openMemory } from "../support/open.js";
import { readingBy, ScriptedModel, WordEmbeddings } from "../support/scripted.js";

/** A date, a sentence, and the claim lines that a model reads in it. */
export type Note = readonly [eventTime: string, text: string, claims?: string, fields?: object];

/** Each gives the options for a reader that follows a script. */
export const READERS = {
  tuned: async (script) => ({ model: "factline-reader", ollamaUrl: (await fakeOllama(script)).url }),
  open: async (script) => ({
    model: new ScriptedModel((prompt) => {
      const [, question] = /\nQuestion: (.*)$/.exec(prompt) ?? [];
      return question === undefined ? readingBy(script)(prompt) : openReplyOf(script[`? ${question}`]);
    }),
  }),
};

/** Texts are found by their words alone. Among a dozen notes, word vectors take a shared "they" for one subject. */
class NoMeaning extends WordEmbeddings {
  embedQuery = async () => Array(this.dimensions).fill(1);
  embedDocuments = (texts: string[]) => Promise.all(texts.map(this.embedQuery));
}

function openReplyOf(line = "none") {
  const { operation = "none", selection = "holding", paths = [], when = "" } = parseQueryLine(line) ?? {};
  const blanked = (step) => ({ ...step, topic: step.topic ?? "", object: step.object ?? "" });
  return {
    operation,
    selection,
    when: when ?? "",
    paths: paths.map(({ start, steps }) => ({ start, steps: steps.map(blanked) })),
  };
}

/** A memory of these notes, with the ids n0, n1 and so on. `queries` are the query lines that questions are read as. */
export async function memoryOf(
  notes: readonly Note[],
  {
    reader = "open",
    queries = {},
    reply = "I don't know.",
    now = "2025-07-10T12:00Z",
    about = undefined,
    canAnswer = true,
  } = {},
) {
  const script = Object.fromEntries([
    ...notes.flatMap(([, text, claims]) => (claims ? [[text, claims]] : [])),
    ...Object.entries(queries).map(([question, line]) => [`? ${question}`, line]),
  ]);
  const answerModel = new ScriptedModel(() => reply);
  const options = {
    ...(await READERS[reader](script)),
    answerModel: canAnswer ? answerModel : "none",
    embeddings: new NoMeaning(),
    clock: manualClock(now),
  };
  const memory = await openMemory(options, { about });
  for (const [index, [eventTime, text, , fields]] of notes.entries())
    await memory.remember({ text, eventTime, noteId: `n${index}`, ...fields });
  return { memory, answerModel };
}

export const citedBy = ({ notes }) => notes.map(({ noteId }) => noteId).sort();
