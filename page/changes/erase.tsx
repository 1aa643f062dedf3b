import type { VNode } from "preact";
import type { Erasure } from "../../src/index.js";
import { NoteText } from "../parts/note-text.js";
import { type Address, go } from "../state/address.js";
import { call, type InputOf } from "../state/api.js";
import { useSession } from "../state/session.js";
import { counted } from "../words/facts.js";
import type { Change } from "./change.js";
import { ChangeDialog } from "./change-dialog.js";

const MOST_QUOTED = 5;

interface Props {
  what: string;
  target: InputOf<"erase">;
  /** Where to go once it is gone. */
  next: Address;
}

export function EraseDialog({ what, target, next }: Props): VNode {
  const { scope } = useSession();
  const change: Change = {
    key: target,
    preview: async (signal) => <Losses {...(await call(scope, "erase", { ...target, dryRun: true }, signal))} />,
    async commit() {
      const { undecided } = await call(scope, "erase", target);
      go(next);
      const left = undecided.length > 0 ? ` ${counted(undecided.length, "note")} left for you to decide on.` : "";
      return { message: `Erased ${what}.${left}`, toDecide: undecided };
    },
  };
  return (
    <ChangeDialog title={`Erase ${what}`} verb="Erase for good" change={change} isFinal>
      <p class="quiet">It is deleted from the history too, as if it had never been said.</p>
    </ChangeDialog>
  );
}

function Losses({ claims, notes, redacted, undecided, namesakes }: Erasure): VNode {
  return (
    <div class="losses">
      <p>
        <b>Deletes {counted(claims, "claim")}.</b>
      </p>
      <Quoted ids={notes} heading={`Deletes ${counted(notes.length, "note")}`} />
      <Quoted
        ids={redacted}
        heading={`Deletes the text of ${counted(redacted.length, "note")}, and keeps what is about others`}
      />
      <Quoted
        ids={undecided}
        heading={`Leaves ${counted(undecided.length, "note")} that may be about someone else, for you to decide on`}
      />
      {namesakes.length > 0 && <p class="quiet">Leaves alone: {namesakes.join(", ")}.</p>}
    </div>
  );
}

function Quoted({ ids, heading }: { ids: string[]; heading: string }): VNode | null {
  if (ids.length === 0) return null;
  return (
    <div>
      <b>{heading}:</b>
      <ul class="quotes">
        {ids.slice(0, MOST_QUOTED).map((noteId) => (
          <li key={noteId}>
            <NoteText noteId={noteId} />
          </li>
        ))}
        {ids.length > MOST_QUOTED && <li class="quiet">and {counted(ids.length - MOST_QUOTED, "other")}</li>}
      </ul>
    </div>
  );
}
