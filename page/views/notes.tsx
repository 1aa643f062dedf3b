import type { VNode } from "preact";
import { NoteList } from "../parts/notes.js";
import { Pages } from "../parts/pages.js";
import { Empty } from "../parts/states.js";

export function NotesView(): VNode {
  return (
    <div class="column">
      <header class="heading">
        <div>
          <h1>Notes</h1>
          <p class="quiet">What the memory was told, newest first.</p>
        </div>
      </header>
      <Pages verb="notes" input={{ limit: 30 }}>
        {({ notes }, isFirst) =>
          isFirst && notes.length === 0 ? (
            <Empty icon="notes" title="No notes with text yet">
              <p>
                Bring a history with <code>factline import</code>, or connect an agent.
              </p>
            </Empty>
          ) : (
            <div class="card">
              <NoteList notes={notes} />
            </div>
          )
        }
      </Pages>
    </div>
  );
}
