import { openMemory } from "../support/open.js";
import { scripted } from "../support/scripted.js";

/** A memory whose reader reads each note as the test says. Notes are a day apart, unless they give their time. */
export async function told(scopeOptions?) {
  const script = {};
  const model = scripted(script);
  const memory = await openMemory({ model }, scopeOptions);
  let day = 0;
  const tell = (text: string, reading: string, note = {}) => {
    script[text] = reading;
    return memory.remember({ text, speaker: "Edda", eventTime: new Date(Date.UTC(2025, 0, ++day)), ...note });
  };
  const values = async (subject, predicate?, more = {}) =>
    (await memory.current({ subject, predicate, ...more })).facts.map(({ object }) => object).sort();
  const aliases = async () => (await memory.aliases()).map(({ from, to }) => `${from} → ${to}`).sort();
  return { memory, model, tell, values, aliases };
}

export const CLEAN = { missing: 0, unfounded: 0 };
