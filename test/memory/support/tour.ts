import { Readable } from "node:stream";
import type { Factline } from "../../../src/index.js";
import { newScope } from "../../support/open.js";
import { range } from "./results.js";

export const SCRIPT = {
  "Edda Marsh moved to Vell.": "Edda Marsh | located in | Vell",
  "Edda banks with Corvale.": "Edda | uses | Corvale # bank",
  "My sister left Eskil.": "my sister | works at | Eskil ! ended",
};

/** More notes that fit alike than a search first asks for. */
const CROWD = 55;
/** More facts than recall reads of one entity. */
const HUB = 305;
/** No model can take it. */
export const UNUSABLE = "Unusable.";

/** Calls every verb, in each way that takes another query. */
export async function tour(factline: Factline) {
  const memory = factline.scope(newScope());
  const { scope } = memory;
  const subject = "Edda Marsh";
  const [moved, banks] = Object.keys(SCRIPT) as [string, string];
  const noteId = "0123abcd-note";

  await memory.assert([
    { subject, predicate: "located_in", object: "Marrow", eventTime: "2020-01-01" },
    { subject, predicate: "sibling_of", object: "Joss" },
    { subject, predicate: "has_attribute", topic: "shoe size", object: 38 },
    { subject: "Joss", predicate: "parent_of", object: "Anko" },
  ]);
  await memory.assertEach([{ subject: "Joss", predicate: "owns", object: "Skerry" }]);
  const { recordedAt: knownAt } = await memory.remember({ text: moved, noteId, conversation: "call" });
  await memory.remember({ text: `${moved} At last.`, noteId, conversation: "call" });
  await memory.remember({ text: banks, noteId: "bank", conversation: "call", wait: false });
  await factline.work({ scope });
  await memory.remember({ text: UNUSABLE, wait: false });
  await factline.work({ retry: true });
  await factline.reread({ scope, all: true });
  await memory.remember({ text: "Edda banks with nobody.", noteId: "bank" });

  await memory.remember({ text: "My sister left Eskil.", speaker: subject });

  const { facts } = await memory.current({ subject, predicate: "located_in" });
  await memory.current({ subject: "Eda Marsh" });
  await memory.current({ object: 38 });
  await memory.trace({ subject, predicate: "located_in", knownAt });
  await memory.history();
  await memory.related(subject, "nephew");
  await memory.recall("Where does Edda live?");
  await memory.recall("Who owns a boat?");
  await memory.recall("What happened in May 2019?");
  for (let n = 0; n < CROWD; n++)
    await memory.remember({ text: "The ferry was late.", noteId: `f${n}`, extract: false });
  await memory.recall("Was the ferry late?");
  await memory.ask("Where does Edda live?");
  await memory.changes();
  await memory.notes();
  await memory.pin({ factId: facts[0].id });

  const hub = { subject: "Hub", predicate: "located_in" } as const;
  await memory.assert(range(HUB).map((n) => ({ ...hub, predicate: "owns", object: `boat ${n}` })));
  await memory.remember({ text: "Hub lives in Pell.", claims: [{ ...hub, object: "Pell" }], replaces: "f0" });
  await memory.assert({ ...hub, object: "Karn", eventTime: "2020-01-01" });
  await memory.assert({ ...hub, predicate: "owns", object: "boat 1", stance: "ended" });
  await memory.recall("Where does Hub live?");
  await memory.assert(range(HUB).map((n) => ({ ...hub, object: `Camp ${n}`, validFrom: `${1700 + n}-01-01` })));
  await memory.remember({ text: "Hub is well." });
  await memory.rebuild();
  await memory.erase({ entity: "Hub" });

  await memory.overview();
  await memory.search({ text: "ferr" });
  await memory.search({ text: "Marsh" });
  await memory.inspectEntity({ entity: subject });
  await memory.inspectFact({ factId: facts[0].id, subject });
  await memory.edit({ action: "correct", factId: facts[0].id, subject, object: "Karn", dryRun: true });

  await memory.alias({ from: "Jo", to: "Joss" });
  await memory.alias({ from: "size", to: "shoe size", kind: "topic" });
  await memory.unalias({ from: "Jo" });
  await memory.confirm({ factId: facts[0].id });
  await memory.review();
  await memory.consolidate();
  await memory.status();
  await memory.retract({ claimId: facts[0].claimId });
  await memory.retract({ noteId: noteId.slice(0, 8) });
  await factline.scope(newScope()).restore(Readable.from(memory.export()));
  await memory.erase({ noteId: "bank" });
  await factline.scope(scope, { about: "Joss" }).erase({ entity: "Joss" });
  await memory.erase({ entity: subject });
  await memory.drop();
}
