import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import { Dialog, useClose } from "../parts/dialog.js";
import { Await, Problem } from "../parts/states.js";
import { useLoad, useTask } from "../state/load.js";
import { type Change, DoneContext } from "./change.js";

const TYPING_MS = 250;

interface Props {
  title: string;
  /** The word on the button. */
  verb: string;
  /** Missing until the fields are filled in. */
  change?: Change;
  isFinal?: boolean;
  children?: ComponentChildren;
}

/** Shows what a change would do, and makes only a change that it has shown. */
export function ChangeDialog({ title, verb, change, isFinal, children }: Props): VNode {
  const [close, onDone, task] = [useClose(), useContext(DoneContext), useTask()];
  const preview = useLoad(change?.key, async (signal) => change?.preview(signal), TYPING_MS);
  const isReady = change !== undefined && !preview.isLoading && !preview.error;
  const commit = async (): Promise<void> => {
    if (!isReady) return;
    const done = await change.commit();
    close();
    onDone(done);
  };
  return (
    <Dialog title={title} onSubmit={() => task.run(commit)}>
      {children}
      {change && (
        <section class="preview" aria-label="Preview" aria-live="polite">
          <h3>What will happen</h3>
          <Await loaded={preview}>{(shown) => shown}</Await>
        </section>
      )}
      <Problem error={task.error} />
      <footer>
        <span class="hint">{isFinal ? "This cannot be undone." : "You can undo this."}</span>
        <button type="button" onClick={close}>
          Cancel
        </button>
        <button type="submit" class={isFinal ? "danger solid" : "primary"} aria-disabled={!isReady || task.isRunning}>
          {verb}
        </button>
      </footer>
    </Dialog>
  );
}
