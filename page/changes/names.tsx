import type { VNode } from "preact";
import { useSession } from "../state/session.js";
import { type Named, refOf, withKey } from "../words/facts.js";
import { namesChange } from "./change.js";
import { ChangeDialog } from "./change-dialog.js";
import { NameField, useName } from "./name-field.js";

interface Pair {
  from: Named;
  to: Named;
  kind?: "entity" | "topic";
}

export function JoinDialog({ from, to, kind }: Pair): VNode {
  const names = { from: refOf(from), to: refOf(to), kind };
  const change = namesChange(useSession(), "alias", names, `Joined ${withKey(from)} to ${withKey(to)}.`);
  return (
    <ChangeDialog title={kind === "topic" ? "Join two topics" : "Join two names"} verb="Join" change={change}>
      <p>
        <b>{withKey(from)}</b> becomes another name for <b>{withKey(to)}</b>, and they share one timeline. What both
        have is kept once.
      </p>
    </ChangeDialog>
  );
}

export function JoinWithDialog({ entity }: { entity: Named }): VNode {
  const session = useSession();
  const [other, setOther] = useName();
  const done = `Joined ${other.text.trim()} to ${withKey(entity)}.`;
  const change = other.ref ? namesChange(session, "alias", { from: other.ref, to: refOf(entity) }, done) : undefined;
  return (
    <ChangeDialog title="Join two names" verb="Join" change={change}>
      <p class="quiet">
        What is known under the other name moves to <b>{withKey(entity)}</b>.
      </p>
      <NameField label="Other name" value={other} onChange={setOther} suggests except={entity} />
    </ChangeDialog>
  );
}

export function PartDialog({ from, to }: Pair): VNode {
  const names = { from: refOf(from), to: refOf(to) };
  const change = namesChange(useSession(), "unalias", names, `Parted ${withKey(from)} from ${withKey(to)}.`);
  return (
    <ChangeDialog title="Part two names" verb="Part" change={change}>
      <p>
        <b>{withKey(from)}</b> and <b>{withKey(to)}</b> each get back what was said under that name.
      </p>
    </ChangeDialog>
  );
}
