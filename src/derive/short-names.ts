import { ENTITY_KINDS, PREDICATES } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import { isUnnamedRelative } from "../english/kin-words.js";
import { withoutLegalForm } from "../english/words.js";
import type { ScopeTransaction } from "../graph/index.js";
import { type LikeName, MOST_ALIKE, type NameForm, type NameRole, nameRoles } from "../graph/names.js";
import { hasOwnKey, keyOf, type Naming, SELF, type Term, termOf } from "../timeline/index.js";
import type { Ambiguity, Ruling } from "./join.js";

/** A name in use, with what the claims say of it. */
export interface UsedName extends Term {
  readonly isGiven: boolean;
  readonly roles: readonly Omit<NameRole, "key">[];
}

const formOf = ({ name }: Term): string => withoutLegalForm(keyOf(name));

/** The forms under which these names may meet others. */
export function formsOf(touched: readonly Term[]): NameForm[] {
  const whole = new Set(touched.filter((term) => term.key !== SELF.key && !isUnnamedRelative(term)).map(formOf));
  const forms = unique([...whole].flatMap((form) => [form, form.replace(/ .*/, "")]));
  return forms.map((form) => ({ form, isWhole: whole.has(form) }));
}

/** "Ingrid" is Ingrid Solberg and "Acme" is Acme Corp, for as long as there is no other that they could be. */
export async function ruleOnNames(
  tx: ScopeTransaction,
  touched: readonly NameForm[],
  rows: readonly LikeName[],
  naming: Naming,
): Promise<Ruling & { ambiguities: Ambiguity[] }> {
  const forms = touched.map(({ form }) => form);
  const isOpen = (row: LikeName): boolean => !row.isGiven && !hasOwnKey(row) && formOf(row) === row.form;
  const groups = [...groupBy(rows, ({ form }) => form)].filter(
    ([, all]) => all.some(isOpen) && all.length < MOST_ALIKE,
  );
  const keys = unique(groups.flatMap(([, alike]) => alike.map(({ key }) => key)));
  const roles = groupBy(await nameRoles(tx, keys), ({ key }) => key);

  const about = tx.settings.about === null ? [] : [termOf(tx.settings.about)];
  const choices = groups.flatMap(([form, alike]) => {
    const given = about.map((term) => ({ ...term, isGiven: true }));
    const used = uniqueBy([...given, ...alike.filter(({ key }) => roles.has(key))], ({ key }) => key);
    const names = used.map(({ key, name, isGiven }) => ({ key, name, isGiven, roles: roles.get(key) ?? [] }));
    return candidatesAmong(form, names, naming);
  });
  return {
    governs: ({ kind, from }) => kind === "entity" && !isUnnamedRelative(from) && forms.includes(formOf(from)),
    joins: choices.flatMap(({ name, candidates: [to, other] }) =>
      to && !other ? { kind: "entity", from: name, to } : [],
    ),
    ambiguities: choices.filter(({ candidates }) => candidates.length > 1),
  };
}

/** For each name of this form that only a reader has used, the others that it could stand for. */
export function candidatesAmong(form: string, names: readonly UsedName[], naming: Naming): Ambiguity[] {
  const isRead = (name: UsedName): boolean => !name.isGiven && !hasOwnKey(name);
  const isBare = ({ name }: Term): boolean => keyOf(name) === form;
  const same = names.filter((name) => formOf(name) === form);
  // A name that stands for a keyed one is no further candidate beside it.
  const others = names.filter(
    (name) => !(isRead(name) && names.some((other) => hasOwnKey(other) && keyOf(other.name) === name.key)),
  );
  const firms = unique(same.filter((name) => !isBare(name)).map(({ name }) => keyOf(name)));

  const couldBe = (name: UsedName, other: UsedName): boolean => {
    if (keyOf(other.name) === name.key) return true;
    if (formOf(other) !== form) return isBare(name) && isFirstNameOf(name, other);
    if (kindsOf(name).includes("Person") || kindsOf(other).includes("Person")) return false;
    return isBare(name) || (isBare(other) && !isRead(other) && firms.length === 1);
  };
  return same.filter(isRead).map((name) => {
    // Two names that one claim ties together are two things.
    const apart = others.filter(({ key }) => key !== name.key && !name.roles.some(({ tiedTo }) => tiedTo === key));
    const candidates = uniqueBy(
      apart.filter((other) => couldBe(name, other)).sort((a, b) => b.name.length - a.name.length),
      (other) => naming.entity(other).key,
    );
    return { name: bareTerm(name), candidates: candidates.map(bareTerm) };
  });
}

function isFirstNameOf(short: UsedName, full: UsedName): boolean {
  const [key, both] = [keyOf(full.name), [short, full]];
  if (short.key.includes(" ") || !key.startsWith(`${short.key} `) || key.includes("'s ")) return false;
  const isPerson = (name: UsedName): boolean => kindsOf(name).includes("Person");
  const mayBePerson = (name: UsedName): boolean =>
    isPerson(name) || (kindsOf(name).length === 0 && name.roles.some(({ end }) => end === "subject"));
  return both.some(isPerson) && both.every(mayBePerson);
}

function kindsOf({ roles }: UsedName): string[] {
  return roles
    .flatMap(({ predicate, end, readAs }) => [PREDICATES[predicate][end === "subject" ? "from" : "to"], readAs ?? ""])
    .filter((kind) => ENTITY_KINDS.some((known) => known === kind));
}

function bareTerm({ key, name }: Term): Term {
  return { key, name };
}
