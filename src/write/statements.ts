import { selfOf } from "../english/self.js";
import { FactlineError } from "../errors.js";
import type { Episode, ScopeSettings } from "../graph/index.js";
import type { Statement } from "../reader/reading.js";
import { type EntityRef, instantOf, momentOf } from "../scope/fields.js";
import { isSelfTie, keyOf, listedAs, RANKS, SELF, type Term, termOf, topicOf } from "../timeline/index.js";
import { type CheckedClaim, takesValue } from "./claim-input.js";

/** The entity that a caller names, before any alias is applied. `self` is who "I" is. */
export function entityOf(given: EntityRef, self: Term): Term {
  if (typeof given !== "string") return { name: termOf(given.name).name, key: keyOf(given.key) };
  if (given === SELF.name) return SELF;
  return ["I", "me"].includes(given.trim()) ? self : termOf(given);
}

/** A caller's claim, with what it leaves out taken from its note. */
export function statementOf(claim: CheckedClaim, note: Episode, { about }: ScopeSettings): Statement {
  const self = selfOf({ speaker: note.speaker, about });
  const objectKind = claim.objectKind ?? (takesValue(claim.predicate) ? "value" : "entity");
  const source = claim.source ?? note.source;
  const said = claim.eventTime ? momentOf(claim.eventTime) : { instant: note.eventTime, utcOffset: note.utcOffset };
  const object = objectOf(claim.object, objectKind === "entity" ? self : undefined);
  const statement: Statement = {
    subject: listedAs(entityOf(claim.subject, self), note.entities),
    predicate: claim.predicate,
    object: object && objectKind === "entity" ? listedAs(object, note.entities) : object,
    objectKind,
    topic: claim.topic ? topicOf(claim.topic) : null,
    stance: claim.stance ?? "holds",
    source,
    confidence: claim.confidence ?? RANKS[source].confidence,
    eventTime: said.instant,
    utcOffset: said.utcOffset,
    validFrom: instantOf(claim.validFrom) ?? null,
    validTo: instantOf(claim.validTo) ?? null,
    precision: claim.precision ?? null,
    ongoing: claim.ongoing ?? false,
    alongside: claim.alongside ?? false,
    sentence: null,
  };
  if (isSelfTie(statement)) {
    const message = `object: ${claim.predicate} ties two people, and both are ${statement.subject.name}. Give namesakes as { name, key }.`;
    throw new FactlineError("invalid_input", message);
  }
  return statement;
}

function objectOf(object: CheckedClaim["object"], self: Term | undefined): Term | null {
  if (object === undefined || object === null) return null;
  if (typeof object === "object") return entityOf(object, SELF);
  return self ? entityOf(String(object), self) : termOf(String(object));
}
