import { join } from "node:path";
import { inWords } from "../../src/cli/render.js";
import { groupBy } from "../../src/collections.js";
import { type Fact, PREDICATES, type Predicate, type Stance, type StoredClaim } from "../../src/index.js";
import { keyOf, SELF } from "../../src/timeline/index.js";
import { type Half, readJsonLines, share } from "../support/rig.js";
import { type Findings, type Selection, storedClaims, type Trial } from "./trial.js";

interface Label {
  subject: string;
  predicate: Predicate;
  object?: string;
  topic?: string;
  stance?: Stance;
  validFrom?: string;
  validTo?: string;
  alongside?: boolean;
  hedged?: boolean;
  /** The two ends of an update. */
  replaced?: boolean;
  updates?: boolean;
}

interface Note {
  id: string;
  case: string;
  half: Half;
  text: string;
  eventTime: string;
  speaker?: string;
  about?: string;
  claims: Label[];
}

interface ReadNote {
  note: Note;
  stored: StoredClaim[];
  rejected: object[];
  /** Each label, with the stored claim that says the same. */
  found: { label: Label; claim: StoredClaim | undefined }[];
  wrong: StoredClaim[];
  ungrounded: string[];
}

export async function everyday(trial: Trial, { half, limit }: Selection): Promise<Findings> {
  const all = readJsonLines<Note>(join(import.meta.dirname, "../data/everyday.jsonl"));
  const cases = [...groupBy(all, (note) => note.case)].filter(([, [first]]) => first.half === half).slice(0, limit);
  const notes: ReadNote[] = [];
  const updates: { bothRead: boolean; landed: boolean }[] = [];
  const values: boolean[] = [];

  for (const [id, own] of cases) {
    const memory = await trial.emptyScope(id, { about: own[0].about });
    const read: ReadNote[] = [];
    for (const note of own) {
      const { text, eventTime, speaker } = note;
      const receipt = await trial.read(memory, { text, eventTime, speaker, noteId: note.id, conversation: id });
      const rejected = receipt.claims.filter(({ outcome }) => outcome === "rejected");
      read.push({ ...compare(note, storedClaims(receipt), own), rejected });
    }
    notes.push(...read);
    updates.push(...updatesIn(read.flatMap(({ found }) => found)));
    if (own.every(({ claims }) => claims.length === 0)) continue;

    const ideal = await trial.emptyScope(`${id}/labels`);
    for (const { claims, text, eventTime } of own)
      await ideal.remember({ text, eventTime, claims: claims.map(claimOf) });
    const asOf = own.map(({ eventTime }) => eventTime).toSorted()[own.length - 1];
    values.push(...rightValues((await ideal.current({ asOf })).facts, (await memory.current({ asOf })).facts));
  }

  const labels = notes.flatMap(({ found }) => found);
  const right = labels.filter(({ claim }) => claim);
  const dated = right.filter(({ label }) => label.validFrom || label.validTo);
  const factless = notes.filter(({ note }) => note.claims.length === 0);
  const count = <Item>(items: Item[], test: (item: Item) => unknown): string =>
    share(items.filter(test).length, items.length);
  return {
    figures: {
      "claim precision": share(right.length, right.length + notes.flatMap(({ wrong }) => wrong).length),
      "claim recall": share(right.length, labels.length),
      "right dates, of right claims that have one": count(dated, ({ label, claim }) => hasDates(label, claim)),
      "notes with no fact that yield one": count(factless, ({ stored }) => stored.some((c) => c.stance === "holds")),
      "updates in the old value's slot": count(updates, ({ landed }) => landed),
      "the same, where both values were read": count(
        updates.filter(({ bothRead }) => bothRead),
        ({ landed }) => landed,
      ),
      "right current values at the end": count(values, Boolean),
      "stored names that are not in the notes": String(notes.flatMap(({ ungrounded }) => ungrounded).length),
    },
    details: notes.map(({ note, stored, rejected, found, wrong, ungrounded }) => ({
      id: note.id,
      text: note.text,
      stored: stored.map(describe),
      wrong: wrong.map(describe),
      missed: found.flatMap(({ label, claim }) => (claim ? [] : label)),
      rejected,
      ungrounded,
    })),
  };
}

function compare(note: Note, claims: StoredClaim[], conversation: readonly Note[]): Omit<ReadNote, "rejected"> {
  const stored = claims.filter((claim) => !isUnlabelled(claim, claims));
  const unmatched = new Set(stored);
  const found = note.claims.map((label) => {
    const claim = [...unmatched].find(
      (claim) =>
        sameTriple(label, claim) &&
        (label.stance ?? "holds") === claim.stance &&
        (!label.hedged || claim.source === "agent_inference"),
    );
    if (claim) unmatched.delete(claim);
    return { label, claim };
  });
  const said = keyOf([SELF.name, ...conversation.flatMap(({ text, speaker, about }) => [text, speaker, about])].join());
  const ungrounded = stored
    .flatMap(({ subject, predicate, object }) => (PREDICATES[predicate].to === "date" ? [subject] : [subject, object]))
    .filter((name): name is string => name !== null && !name.split("'s ").every((part) => said.includes(keyOf(part))));
  return { note, stored, found, wrong: [...unmatched], ungrounded };
}

/** Code derives these from another claim, so they have no label: a kin word's gender, and what leaving a job ends. */
function isUnlabelled({ predicate, topic, stance }: StoredClaim, beside: readonly StoredClaim[]): boolean {
  const hasLeft = beside.some((claim) => claim.predicate === "works_at" && claim.stance === "ended");
  return topic === "gender" || (hasLeft && stance === "ended" && /^(has_role|reports_to|has_contact)$/.test(predicate));
}

type Triple = { subject: string; predicate: Predicate; object?: string | null };

function sameTriple(a: Triple, b: Triple): boolean {
  const endsOf = ({ subject, predicate, object }: Triple): string => {
    const ends = [keyOf(subject), keyOf(object ?? "")];
    return JSON.stringify([predicate, PREDICATES[predicate].symmetric ? ends.toSorted() : ends]);
  };
  return endsOf(a) === endsOf(b);
}

function hasDates(label: Label, claim: StoredClaim | undefined): boolean {
  return (["validFrom", "validTo"] as const).every((end) => !label[end] || claim?.[end]?.startsWith(label[end]));
}

function updatesIn(found: ReadNote["found"]): { bothRead: boolean; landed: boolean }[] {
  return found
    .filter(({ label }) => label.updates)
    .map(({ label, claim }) => {
      const olds = found.filter((other) => other.label.replaced && other.label.topic === label.topic);
      const old = (olds.find((other) => other.label.predicate === label.predicate) ?? olds[0])?.claim;
      const bothRead = Boolean(old && claim);
      return { bothRead, landed: bothRead && (old?.topic === claim?.topic || claim?.stance !== "holds") };
    });
}

/** For each subject and predicate that should have current values, whether it has exactly those. */
function rightValues(expected: Fact[], actual: Fact[]): boolean[] {
  return [...groupBy(expected, ({ subject, predicate }) => `${keyOf(subject)} ${predicate}`).values()].map((facts) => {
    const [{ subject, predicate }] = facts;
    const rivals = actual.filter(
      (fact) => keyOf(fact.subject) === keyOf(subject) && fact.predicate === predicate && fact.topic !== "gender",
    );
    return (
      facts.every((fact) => actual.some((other) => sameTriple(fact, other))) &&
      rivals.every((fact) => expected.some((other) => sameTriple(fact, other)))
    );
  });
}

function claimOf({ hedged, replaced: _, updates: __, ...claim }: Label): Label & { source?: "agent_inference" } {
  return hedged ? { ...claim, source: "agent_inference" } : claim;
}

function describe(claim: StoredClaim): string {
  const marks = [claim.stance !== "holds" && claim.stance, claim.source === "agent_inference" && "inference"];
  return [inWords(claim), ...marks, claim.validFrom?.slice(0, 10)].filter(Boolean).join(", ");
}
