import fc from "fast-check";
import { expect, test } from "vitest";
import { SEED } from "../support/claims.js";
import { newScope, open } from "../support/open.js";
import { scripted } from "../support/scripted.js";
import { CLEAN } from "./support.js";

/** Each story's notes bear on one another. A note's event time is drawn anew for each run. */
const STORIES = [
  {
    "Ingrid Solberg works at Acme Corp.": "Ingrid Solberg | works at | Acme Corp",
    "Ingrid is a buyer.": "Ingrid | has role | buyer",
    "Ingrid has left Acme.": "Ingrid | works at | Acme ! ended",
    "Ingrid joined Eskil.": "Ingrid | works at | Eskil",
    "Acme's contact is Ingrid.": "Acme | has contact | Ingrid",
    "Ingrid Berg reports to Rafe.": "Ingrid Berg | reports to | Rafe",
    "Acme Ltd is on Pro.": "Acme Ltd | subscribes to | Pro",
  },
  {
    "My sister lives in Vell.": "my sister | located in | Vell",
    "My sister Anna lives in Karn.": "I | kin | Anna # sister ; Anna | located in | Karn",
    "Anna Voss is a vet.": "Anna Voss | has role | vet",
    "Bea is my sister.": "I | kin | Bea # sister",
    "My wife works at Eskil.": "my wife | works at | Eskil",
    "Xia is my wife.": "I | kin | Xia # wife",
    "Kim is my wife.": "I | kin | Kim # wife",
  },
  {
    "My GP is Dr Ode.": "I | has contact | Dr Ode # gp",
    "My doctor is Dr Lind.": "I | has contact | Dr Lind # doctor",
    "I have one orchid.": "I | has attribute | one # orchid",
    "I have 4 orchids.": "I | has attribute | 4 # number of orchids",
    "I drive a Kona.": "I | owns | Kona # vehicle",
    "I sold the Kona.": "I | uses | Kona # car ! ended",
  },
];

const notesOf = (story) =>
  fc
    .shuffledSubarray(Object.keys(story), { minLength: 5 })
    .map((texts) => texts.map((text, day) => ({ text, noteId: text, speaker: "Edda", eventTime: `2025-01-1${day}` })))
    .chain((notes) => fc.tuple(fc.constant(notes), fc.shuffledSubarray(notes, { minLength: notes.length })));

test.each(STORIES.map((story) => [Object.keys(story)[0], story]))(
  "any order of the notes around %j gives the same facts",
  async (_, story) => {
    const factline = await open({ model: scripted(story) });
    const outcomeOf = async (notes) => {
      const memory = factline.scope(newScope());
      for (const note of notes) await memory.remember(note);
      expect(await memory.rebuild({ dryRun: true })).toEqual(CLEAN);
      const facts = (await memory.history()).facts.map(({ id, recordedAt, ...fact }) => JSON.stringify(fact));
      const aliases = (await memory.aliases()).map(({ from, to }) => `${from} → ${to}`);
      return [facts.sort(), aliases.sort()];
    };
    await fc.assert(
      fc.asyncProperty(notesOf(story), async ([inOrder, shuffled]) => {
        expect(await outcomeOf(shuffled)).toEqual(await outcomeOf(inOrder));
      }),
      { seed: SEED, numRuns: 6, endOnFailure: true },
    );
  },
);
