import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Source } from "../../src/index.js";
import { RANKS, SOURCES } from "../../src/timeline/claim.js";
import { Dialog, useClose } from "../parts/dialog.js";
import { Loading, Problem } from "../parts/states.js";
import { call, type ResultOf } from "../state/api.js";
import { useTask } from "../state/load.js";
import { useSession } from "../state/session.js";
import { SOURCE_NAMES } from "../words/facts.js";
import { DoneContext, sourceAgainst } from "./change.js";
import { Receipt } from "./receipt.js";

export function AddNoteDialog(): VNode {
  const session = useSession();
  const [close, onDone, task] = [useClose(), useContext(DoneContext), useTask()];
  const [note, setNote] = useState({ text: "", speaker: "", day: "", source: sourceAgainst(session, []) });
  const [receipt, setReceipt] = useState<ResultOf<"remember">>();
  const { scope, access } = session;
  const set =
    (field: keyof typeof note) =>
    ({ currentTarget }: { currentTarget: { value: string } }): void =>
      setNote((old) => ({ ...old, [field]: currentTarget.value }));

  const save = async (): Promise<void> => {
    const { text, speaker, day, source } = note;
    const given = { text, source, speaker: speaker.trim() || undefined, eventTime: day || undefined };
    const saved = await call(scope, "remember", given);
    setReceipt(saved);
    if (saved.state === "duplicate") return;
    onDone({ message: "Added a note.", undo: () => call(scope, "retract", { noteId: saved.noteId }) });
  };

  if (receipt) {
    const another = (): void => {
      setNote({ ...note, text: "" });
      setReceipt(undefined);
    };
    return (
      <Dialog title="Receipt" onSubmit={close}>
        <blockquote dir="auto">{note.text}</blockquote>
        <Receipt receipt={receipt} />
        <footer>
          <button type="button" onClick={another}>
            Add another
          </button>
          <button type="submit" class="primary" ref={(button) => button?.focus()}>
            Done
          </button>
        </footer>
      </Dialog>
    );
  }
  const sources = SOURCES.filter((source: Source) => RANKS[source].rank <= RANKS[access.upTo].rank);
  return (
    <Dialog title="Add a note" onSubmit={() => task.run(save)}>
      <label>
        Note
        <textarea
          required
          rows={5}
          dir="auto"
          placeholder="Say what happened, in plain words."
          value={note.text}
          onInput={set("text")}
          onKeyDown={(event) => event.key === "Enter" && (event.metaKey || event.ctrlKey) && task.run(save)}
        />
      </label>
      <div class="fields">
        <label>
          Speaker
          <input placeholder="Who “I” is" value={note.speaker} onInput={set("speaker")} />
        </label>
        <label>
          Said on, if not today
          <input type="date" max="9999-12-31" value={note.day} onInput={set("day")} />
        </label>
        <label>
          Source
          <select value={note.source} onChange={set("source")}>
            {sources.map((source) => (
              <option key={source} value={source}>
                {SOURCE_NAMES[source]}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Problem error={task.error} />
      <footer>
        {task.isRunning && <Loading label="Reading the note…" />}
        <button type="button" onClick={close}>
          {task.isRunning ? "Close" : "Cancel"}
        </button>
        <button type="submit" class="primary" aria-disabled={task.isRunning}>
          Remember
        </button>
      </footer>
    </Dialog>
  );
}
