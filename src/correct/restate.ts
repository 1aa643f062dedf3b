import { PREDICATES } from "../../predicates/index.js";
import { FactlineError } from "../errors.js";
import type { Episode, LoggedClaim, ScopeTransaction, StoredFact } from "../graph/index.js";
import type { Statement } from "../reader/reading.js";
import { resolveEntity } from "../scope/context.js";
import { instantOf, parse } from "../scope/fields.js";
import {
  type Claim,
  contains,
  dayOf,
  type Instant,
  isFact,
  isSingleValued,
  NEVER,
  RANKS,
  spanOf,
  timeline,
} from "../timeline/index.js";
import { claimSchema } from "../write/claim-input.js";
import { logged } from "../write/commit.js";
import { statementOf } from "../write/statements.js";
import type { Checked } from "./edit-input.js";
import type { Grounds } from "./retract.js";

/** What a claim says, said again by `note` and with no period. Its names stay as written, to outlast an `unalias`. */
function again({ subject, predicate, object, objectKind, topic }: Claim, note: Episode): Statement {
  return {
    ...{ subject, predicate, object, objectKind, topic },
    ...{ source: note.source, confidence: RANKS[note.source].confidence, eventTime: note.eventTime, utcOffset: 0 },
    ...{ stance: "holds", validFrom: null, validTo: null, precision: null, ongoing: false, alongside: false },
    sentence: null,
  };
}

/** Says that a fact holds, and leaves its period as it is. */
export function confirmation(tx: ScopeTransaction, { fact, claims, support }: Grounds, note: Episode): Statement {
  const at = Math.max(tx.now, fact.from);
  if (fact.to <= at) throw new FactlineError("invalid_input", `This ended on ${dayOf(fact.to)}. State it anew.`);
  const open = {
    ...again(support[0], note),
    ...(fact.from > tx.now && { validFrom: fact.from, precision: support[0].precision }),
    alongside: support.some(({ alongside }) => alongside),
  };
  const outcomeOf = (statement: Statement) =>
    timeline(tx.scope, [...claims, ...tx.naming().apply([logged(tx, statement, note, "")])])
      .beliefs.filter(isFact)
      .find(({ id }) => id === fact.id);
  // With no end of its own, it lets the fact last if a planned successor is called off. But a higher rank would outlast
  // the end or the successor that the fact has.
  const statement = fact.to === NEVER || outcomeOf(open)?.to === fact.to ? open : { ...open, validTo: fact.to };
  if (outcomeOf(statement)?.conflicts.some((period) => contains(period, at))) {
    assertOutranks(note, fact);
    throw new FactlineError("invalid_input", "Another value would still tie with this one. Retract the wrong one.");
  }
  return statement;
}

export function ending({ fact, support }: Grounds, note: Episode, at: Instant): Statement {
  assertOutranks(note, fact);
  if (PREDICATES[fact.predicate].timeless)
    throw new FactlineError("invalid_input", `${fact.predicate} holds for all time or never. Retract it instead.`);
  if (at >= fact.to) throw new FactlineError("invalid_input", `It ends on ${dayOf(fact.to)} already.`);
  const said = again(support[0], note);
  return { ...said, topic: said.topic ?? fact.topic, stance: "ended", validFrom: at, ongoing: at < note.eventTime };
}

/** The new value, for the old one's period or from the day of the change. */
export function correction(
  tx: ScopeTransaction,
  grounds: Grounds,
  note: Episode,
  input: Checked<"correct">,
): Statement[] {
  const { fact, support } = grounds;
  assertOutranks(note, fact);
  const changedAt = instantOf(input.from);
  const ended = changedAt === undefined ? [] : [ending(grounds, note, changedAt)];
  const { subject, predicate, objectKind, topic } = support[0];
  const kept = keptEnd(tx, grounds, input);
  const given = parse(claimSchema, { subject: kept, predicate, object: input.object, objectKind });
  const { object } = statementOf(given, note, tx.settings);
  const old = kept.key === subject.key ? support[0].object : subject;
  if (object?.key === old?.key) throw new FactlineError("invalid_input", `object: is ${old?.name} already.`);

  const from = changedAt ?? fact.from;
  const alongside = support.some((claim) => claim.alongside);
  const period = { validFrom: from, validTo: fact.to === NEVER ? null : fact.to, ongoing: from < tx.now };
  return [
    ...(alongside || !isSingleValued(fact) ? ended : []),
    {
      ...again(support[0], note),
      ...{ subject: kept, object, topic: topic ?? fact.topic, alongside },
      ...(!PREDICATES[predicate].timeless && period),
    },
  ];
}

/** A challenger's claim, with the period that it gave. */
export function acceptance(claim: LoggedClaim, note: Episode): Statement {
  const { stance, from, to } = spanOf(claim);
  const period = { validFrom: from, validTo: to === NEVER ? null : to, ongoing: from < note.eventTime };
  return {
    ...again(claim, note),
    ...{ stance, alongside: claim.alongside },
    ...(!PREDICATES[claim.predicate].timeless && period),
  };
}

/** Of a symmetric fact, the end that the caller named stays and the other is corrected. */
function keptEnd(tx: ScopeTransaction, { fact, support }: Grounds, { subject }: Checked<"correct">): Claim["subject"] {
  const [claim] = support;
  const key = subject === undefined ? fact.subject.key : resolveEntity(tx, subject).key;
  const isTurned = PREDICATES[fact.predicate].symmetric && claim.object && tx.naming().entity(claim.object).key === key;
  return isTurned && claim.object ? claim.object : claim.subject;
}

function assertOutranks({ source }: Episode, fact: StoredFact): void {
  if (RANKS[source].rank >= RANKS[fact.source].rank) return;
  const message = `This rests on ${RANKS[fact.source].phrase}, which ${RANKS[source].phrase} does not outrank. Give it the source ${fact.source}.`;
  throw new FactlineError("invalid_input", message);
}
