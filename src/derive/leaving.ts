import type { SlotSpec } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import type { Slots } from "../english/slots.js";
import {
  addClaims,
  claimsByObject,
  claimsInPart,
  DERIVED,
  type LoggedClaim,
  retractClaims,
  SUPPLIED,
  type WriteTransaction,
} from "../graph/index.js";
import type { LogEntry } from "../graph/log.js";
import { withReadJobs } from "../graph/names.js";
import { hashOf } from "../hash.js";
import {
  type Claim,
  contains,
  type HeldBelief,
  type Instant,
  isFact,
  isKnown,
  type Naming,
  spanOf,
  type Term,
  termOf,
  timeline,
} from "../timeline/index.js";

/** A person's leaving one or more employers, as a claim that was read tells of it. */
interface Departure {
  readonly cause: LoggedClaim;
  readonly at: Instant;
  readonly left: readonly Term[];
  /** They had another job, which goes on. */
  readonly keepsJob: boolean;
}

export type Ending = Omit<LoggedClaim, "recordedAt" | "retractedAt">;

/**
 * Leaving an employer ends the slots that end with it, and the person's being its contact. Those endings are claims in
 * the log, kept equal to what the other claims call for, for the people whom `changed` speaks of.
 */
export async function reviseEndings(
  tx: WriteTransaction,
  changed: readonly Claim[],
): Promise<{ added: LoggedClaim[]; removed: LoggedClaim[] }> {
  const [naming, slots] = [tx.naming(), slotsOfJob(tx.slots)];
  const isOfJob = (claim: Claim): boolean =>
    claim.predicate === "works_at" || slots.some((slot) => slot === tx.slots.of(claim));
  const spell = (keys: readonly string[]): string[] => unique(keys.flatMap((key) => naming.spellings(key)));
  const keys = spell(await withReadJobs(tx, spell(changed.filter(isOfJob).map(({ subject }) => subject.key))));
  if (keys.length === 0) return { added: [], removed: [] };

  const families = unique(["works_at" as const, ...slots.map(({ predicate }) => predicate)]);
  const topics = slots.flatMap(({ name }) => tx.slots.wordingsOf(name));
  const [own, contacts]: [LogEntry[], LogEntry[]] = await Promise.all([
    claimsInPart(tx, { keys, families, by: "topic", only: topics }),
    claimsByObject(tx, keys, ["has_contact"]),
  ]);
  const derived = [
    ...own.filter(({ predicate, topic }) => predicate !== "has_contact" || topic !== null),
    ...contacts.filter(({ topic }) => topic === null),
  ].filter(({ method }) => method === DERIVED);
  const stated = own.filter((claim) => claim.method !== DERIVED && isKnown(claim) && isOfJob(claim));
  const wanted = [...groupBy(stated, ({ subject }) => naming.entity(subject).key).values()].flatMap((claims) =>
    endingsOnLeaving(claims, naming, tx.settings.about),
  );

  const settled = new Set(derived.filter((claim) => isKnown(claim) || claim.struck).map(({ id }) => id));
  const wantedIds = new Set(wanted.map(({ id }) => id));
  const added = wanted
    .filter(({ id }) => !settled.has(id))
    .map((one) => ({ ...one, recordedAt: tx.now, retractedAt: null }));
  const removed = derived.filter((claim) => isKnown(claim) && !wantedIds.has(claim.id));
  for (const [noteId, claims] of groupBy(removed, (claim) => claim.noteId))
    await retractClaims(
      tx,
      noteId,
      claims.map(({ id }) => id),
    );
  await addClaims(tx, added);
  return { added, removed };
}

function slotsOfJob(slots: Slots): SlotSpec[] {
  return slots.all.filter(({ endsWith }) => endsWith && slots.named(endsWith)?.predicate === "works_at");
}

/** `claims` are one person's, as they were written: on their employers, and on the slots that end with one. */
export function endingsOnLeaving(claims: readonly LoggedClaim[], naming: Naming, about: string | null): Ending[] {
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  const { beliefs, support } = timeline("", naming.apply(claims));
  const supportOf = ({ id }: HeldBelief): LoggedClaim[] =>
    (support.get(id) ?? []).flatMap((one) => byId.get(one) ?? []);
  const facts = beliefs.filter(isFact);
  const jobs = facts.filter(({ predicate }) => predicate === "works_at");

  const endings = departures(claims, jobs, naming, about).flatMap(({ cause, at, left, keepsJob }) => {
    const contacts = left
      .filter((firm) => naming.entity(firm).key !== naming.entity(cause.subject).key)
      .map(
        (subject) =>
          ({ subject, predicate: "has_contact", object: cause.subject, objectKind: "entity", topic: null }) as const,
      );
    // A value that was stated with the news, or since and before it took effect, belongs to the next job.
    const isOfOldJob = (fact: HeldBelief): boolean =>
      fact.predicate !== "works_at" &&
      fact.from < at &&
      contains(fact, at) &&
      supportOf(fact).every(
        ({ eventTime, noteId }) => noteId !== cause.noteId && (eventTime < cause.eventTime || eventTime > at),
      );
    const values = keepsJob ? [] : facts.filter(isOfOldJob).flatMap((fact) => byId.get(fact.claimId) ?? []);
    return [
      ...contacts.map((contact) => endingOf(contact, cause, at, [cause.id])),
      ...values.map((value) => endingOf({ ...value, subject: cause.subject }, cause, at, [cause.id, value.id])),
    ];
  });
  return uniqueBy(endings, ({ id }) => id);
}

function departures(
  claims: readonly LoggedClaim[],
  jobs: readonly HeldBelief[],
  naming: Naming,
  about: string | null,
): Departure[] {
  const read = claims.filter(({ predicate, method }) => predicate === "works_at" && method !== SUPPLIED);
  const departure = (cause: LoggedClaim, at: Instant, left: readonly Term[]): Departure => {
    const leftKeys = left.map((firm) => naming.entity(firm).key);
    const keepsJob = jobs.some((job) => job.from < at && at < job.to && !leftKeys.includes(job.object.key));
    return { cause, at, left, keepsJob };
  };
  const told = read.flatMap((cause) => {
    const { stance, from: at } = spanOf(cause);
    if (stance !== "ended") return [];
    const employers = jobs.filter(({ from, to }) => from < at && at <= to).map(({ object }) => object);
    const implied = employers.length === 0 && about !== null ? [termOf(about)] : employers;
    return [departure(cause, at, cause.object ? [cause.object] : implied)];
  });
  const byId = new Map(jobs.map((job) => [job.id, job]));
  const replaced = jobs.flatMap((job) => {
    const cause = read.find(({ id }) => id === byId.get(job.supersededBy ?? "")?.claimId);
    return cause && !told.some(({ at }) => at === job.to) ? [departure(cause, job.to, [job.object])] : [];
  });
  return [...told, ...replaced];
}

function endingOf(
  {
    subject,
    predicate,
    object,
    objectKind,
    topic,
  }: Pick<Claim, "subject" | "predicate" | "object" | "objectKind" | "topic">,
  { noteId, episodeId, sentence, source, confidence, eventTime, utcOffset }: LoggedClaim,
  at: Instant,
  follows: readonly string[],
): Ending {
  return {
    ...{ subject, predicate, object, objectKind, topic, follows },
    ...{ noteId, episodeId, sentence, source, confidence, eventTime, utcOffset },
    ...{ stance: "ended", validFrom: at, validTo: null, precision: null, ongoing: false, alongside: false },
    id: hashOf(DERIVED, follows, subject.key, at),
    method: DERIVED,
  };
}
