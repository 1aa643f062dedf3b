import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Edit, Fact } from "../../src/index.js";
import { Statement } from "../parts/facts.js";
import { call } from "../state/api.js";
import { useSession } from "../state/session.js";
import { canEnd, nameOf } from "../words/facts.js";
import { isoOf } from "../words/time.js";
import { type Change, editChange, sourceAgainst, target } from "./change.js";
import { ChangeDialog } from "./change-dialog.js";
import { NameField, useName } from "./name-field.js";

/** A day that is left as it is offered, today, means this moment and not last midnight. */
function useDay(label: string): [VNode, string | undefined] {
  const [now] = useState(isoOf(Date.now()));
  const [day, setDay] = useState(now.slice(0, 10));
  const field = (
    <label>
      {label}
      <input type="date" required max="9999-12-31" value={day} onInput={(event) => setDay(event.currentTarget.value)} />
    </label>
  );
  return [field, day && now.startsWith(day) ? now : day || undefined];
}

export function CorrectDialog({ fact, hasChanged = false }: { fact: Fact; hasChanged?: boolean }): VNode {
  const session = useSession();
  const [value, setValue] = useName();
  const [isNews, setNews] = useState(hasChanged && canEnd(fact));
  const [dayField, day] = useDay("Changed on");
  const source = sourceAgainst(session, [fact]);
  const from = isNews ? day : undefined;
  const change =
    value.ref && (from || !isNews)
      ? editChange(
          session,
          { action: "correct", ...target(fact), object: value.ref, from, source },
          `${isNews ? "Changed" : "Corrected"} ${nameOf(fact.object)} to ${value.text.trim()}.`,
        )
      : undefined;
  const choice = (news: boolean, label: string): VNode => (
    <label>
      <input type="radio" name="why" checked={isNews === news} onChange={() => setNews(news)} />
      {label}
    </label>
  );
  return (
    <ChangeDialog title="Correct a value" verb="Save" change={change}>
      <Statement said={fact} />
      <NameField label="Right value" value={value} onChange={setValue} suggests={fact.objectKind === "entity"} />
      {canEnd(fact) && (
        <fieldset class="choices" aria-label="Why">
          {choice(false, "It was never right")}
          {choice(true, "It has changed")}
        </fieldset>
      )}
      {isNews && dayField}
    </ChangeDialog>
  );
}

export function EndDialog({ fact }: { fact: Fact }): VNode {
  const session = useSession();
  const [dayField, at] = useDay("Ended on");
  const edit: Edit = { action: "end", ...target(fact), at, source: sourceAgainst(session, [fact]) };
  const change = at ? editChange(session, edit, `Ended ${nameOf(fact.object)}.`) : undefined;
  return (
    <ChangeDialog title="End a fact" verb="End it" change={change}>
      <p class="quiet">It was true, and is no longer. It stays in the history.</p>
      {dayField}
    </ChangeDialog>
  );
}

interface EditProps {
  title: string;
  verb: string;
  edit: Edit;
  done: string;
  children: string;
}

/** For an edit that needs nothing filled in. */
export function EditDialog({ edit, done, children, ...words }: EditProps): VNode {
  return (
    <ChangeDialog {...words} change={editChange(useSession(), edit, done)}>
      <p class="quiet">{children}</p>
    </ChangeDialog>
  );
}

export function RetractDialog({ fact }: { fact: Fact }): VNode {
  const edit: Edit = { action: "retract", ...target(fact) };
  return (
    <EditDialog title="Retract a fact" verb="Retract" edit={edit} done={`Retracted ${nameOf(fact.object)}.`}>
      It was never true. Whatever it displaced holds again, and the audit trail is kept.
    </EditDialog>
  );
}

export function RetractNoteDialog({ noteId }: { noteId: string }): VNode {
  return (
    <EditDialog title="Retract a note" verb="Retract" edit={{ action: "retract", noteId }} done="Retracted the note.">
      The note and all that it said stop counting. The audit trail is kept.
    </EditDialog>
  );
}

export function RetractClaimDialog({ claimId }: { claimId: string }): VNode {
  const edit: Edit = { action: "retract", claimId };
  return (
    <EditDialog title="Retract a claim" verb="Retract" edit={edit} done="Retracted the claim.">
      This one claim stops counting. The rest of its note stays.
    </EditDialog>
  );
}

export function PinDialog({ fact, isPinned }: { fact: Fact; isPinned: boolean }): VNode {
  const { scope } = useSession();
  const [verb, reverse] = isPinned ? (["unpin", "pin"] as const) : (["pin", "unpin"] as const);
  const change: Change = {
    key: verb,
    preview: async () => (
      <>
        <Statement said={fact} />
        <p class="hint">
          {isPinned
            ? "leaves the profile, unless its slot is a core one. It is not forgotten."
            : "joins the profile, which the agent gets with every prompt. So does a value that replaces it."}
        </p>
      </>
    ),
    async commit() {
      await call(scope, verb, target(fact));
      const message = `${isPinned ? "Unpinned" : "Pinned"} ${nameOf(fact.object)}.`;
      return { message, undo: () => call(scope, reverse, target(fact)) };
    },
  };
  const word = isPinned ? "Unpin" : "Pin";
  return <ChangeDialog title={`${word} a fact`} verb={word} change={change} />;
}
