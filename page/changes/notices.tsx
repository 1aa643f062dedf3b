import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Icon, IconButton } from "../parts/icon.js";
import { Link, noteAddress } from "../parts/links.js";
import { NoteText } from "../parts/note-text.js";
import { Problem } from "../parts/states.js";
import { useTask } from "../state/load.js";
import type { Done } from "./change.js";

const MOST_LISTED = 20;

/** What a write did, with its Undo. */
export function Outcome({ done, onUndone }: { done: Done; onUndone(): void }): VNode {
  const task = useTask();
  const [isUndone, setUndone] = useState(false);
  const undo = async (): Promise<void> => {
    await done.undo?.();
    setUndone(true);
    onUndone();
  };
  return (
    <div class="outcome" role="status">
      <Icon name="check" />
      <p>{isUndone ? "Undone." : done.message}</p>
      {done.undo && !isUndone && (
        <button type="button" class="subtle" aria-disabled={task.isRunning} onClick={() => task.run(undo)}>
          Undo
        </button>
      )}
      <Problem error={task.error} />
    </div>
  );
}

/** The last write stays on show until it is closed, so that there is no hurry to undo it. */
export function Notice({ done, onUndone, onClose }: { done: Done; onUndone(): void; onClose(): void }): VNode {
  return (
    <section class="notice" aria-label="Last change">
      <Outcome done={done} onUndone={onUndone} />
      <IconButton name="close" label="Dismiss" onClick={onClose} />
      {done.toDecide?.slice(0, MOST_LISTED).map((noteId) => (
        <Link key={noteId} to={noteAddress(noteId)}>
          <NoteText noteId={noteId} />
        </Link>
      ))}
    </section>
  );
}
