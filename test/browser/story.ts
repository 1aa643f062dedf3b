import type { ClaimInput, Factline, NoteInput, Predicate } from "../../src/index.js";
import { manualClock, newScope, open } from "../support/open.js";

export const TODAY = "2026-06-15T12:00:00.000Z";

const claim = (subject: string, predicate: Predicate, object: string, rest?: Partial<ClaimInput>): ClaimInput => ({
  subject,
  predicate,
  object,
  ...rest,
});

/** Invented. Each note is recorded on its day. */
const NOTES: [day: string, note: NoteInput][] = [
  [
    "2023-02-06",
    {
      noteId: "introduction",
      text: "Edda lives in Marrow. She is an engineer at Halvard Mills and reports to Nerys.",
      claims: [
        claim("Edda", "located_in", "Marrow"),
        claim("Edda", "works_at", "Halvard Mills"),
        claim("Edda", "has_role", "Engineer"),
        claim("Edda", "reports_to", "Nerys"),
      ],
    },
  ],
  [
    "2023-04-17",
    {
      noteId: "family",
      text: "Joss is Edda's brother, and Maelis is their mother. Joss is the father of Perrin.",
      claims: [
        claim("Edda", "sibling_of", "Joss"),
        claim("Maelis", "parent_of", "Edda"),
        claim("Maelis", "parent_of", "Joss"),
        claim("Joss", "parent_of", "Perrin"),
      ],
    },
  ],
  [
    "2023-06-01",
    {
      noteId: "account",
      text: "Aldersea is on the Basic plan. Its database is MySQL.",
      source: "system_of_record",
      origin: "billing export",
      claims: [claim("Aldersea", "subscribes_to", "Basic"), claim("Aldersea", "uses", "MySQL", { topic: "database" })],
    },
  ],
  [
    "2024-05-13",
    {
      noteId: "new-job",
      text: "Edda has joined Aldersea, where she reports to Corwin.",
      claims: [claim("Edda", "works_at", "Aldersea"), claim("Edda", "reports_to", "Corwin")],
    },
  ],
  [
    "2024-10-01",
    {
      noteId: "upgrade",
      text: "Aldersea is on the Plus plan.",
      source: "system_of_record",
      origin: "billing export",
      claims: [claim("Aldersea", "subscribes_to", "Plus")],
    },
  ],
  [
    "2025-02-10",
    {
      noteId: "migration",
      text: "Aldersea has moved its database to Postgres.",
      source: "system_of_record",
      origin: "service catalogue",
      claims: [claim("Aldersea", "uses", "Postgres", { topic: "database" })],
    },
  ],
  [
    "2025-06-02",
    { noteId: "promotion", text: "Edda is now team lead.", claims: [claim("Edda", "has_role", "Team lead")] },
  ],
  [
    "2025-09-22",
    {
      noteId: "move",
      text: "Edda moved to Vell last November.",
      claims: [claim("Edda", "located_in", "Vell", { validFrom: "2024-11-01", precision: "month" })],
    },
  ],
  [
    "2025-10-01",
    {
      noteId: "renewal",
      text: "We renewed Plus for Aldersea.",
      speaker: "Corwin",
      claims: [claim("Aldersea", "subscribes_to", "Plus")],
    },
  ],
  [
    "2026-01-12",
    {
      noteId: "guess",
      text: "Aldersea has probably dropped to Basic.",
      source: "agent_inference",
      claims: [claim("Aldersea", "subscribes_to", "Basic")],
    },
  ],
  [
    "2026-05-04",
    {
      noteId: "secondment",
      text: "Edda will work on Skerry from September until May.",
      claims: [claim("Edda", "works_on", "Skerry", { validFrom: "2026-09-01", validTo: "2027-05-01" })],
    },
  ],
];

export async function tellStory(factline: Factline, scope: string, setClock: (time: string) => void): Promise<void> {
  for (const [day, note] of NOTES) {
    setClock(`${day}T09:00:00Z`);
    await factline.scope(scope).remember({ ...note, eventTime: day });
  }
  setClock(TODAY);
}

/** A new scope that holds the story, on a clock that stands at `TODAY`. */
export async function openStory(options = {}, scope = newScope()) {
  const clock = manualClock(TODAY);
  const factline = await open({ ...options, clock });
  await tellStory(factline, scope, clock.set);
  return { factline, scope, memory: factline.scope(scope) };
}
