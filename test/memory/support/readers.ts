import { fakeOllama } from "../../support/fake-ollama.js";
import { type Script, scripted } from "../../support/scripted.js";

const throughOllama = (model: string) => async (script: Script) => ({
  model,
  ollamaUrl: (await fakeOllama(script)).url,
});

/** For `describe.each`: each way in which a model can be given, as options for `open`. */
export const READERS = [
  { reader: "a LangChain model", following: async (script: Script) => ({ model: scripted(script) }) },
  { reader: "an Ollama model", following: throughOllama("capable") },
  { reader: "the tuned reader", following: throughOllama("factline-reader-scripted") },
];
