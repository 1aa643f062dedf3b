import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ExplainedNote, RecallExplanation } from "../../src/index.js";
import { Badge } from "../parts/facts.js";
import { Link, noteAddress } from "../parts/links.js";
import { NoteText } from "../parts/note-text.js";
import { dayOf } from "../words/time.js";

const AT_A_TIME = 8;
const TONES = { quoted: "good", withheld: "warn", "no room": "plan", "left out": "plain" } as const;

export function Explanation({ words, meaning, entities, period, notes }: RecallExplanation): VNode {
  const [count, setCount] = useState(AT_A_TIME);
  const readAs = {
    Words: words.join(", "),
    Meaning: meaning,
    Names: entities.join(", "),
    Period: period && [period.from && `from ${dayOf(period.from)}`, period.to && `until ${dayOf(period.to)}`].join(" "),
  };
  return (
    <section class="group" aria-label="Explanation">
      <h2>How it was found</h2>
      <div class="card">
        <dl class="pairs padded">
          {Object.entries(readAs).map(([term, value]) => [
            <dt key={term}>{term}</dt>,
            <dd key={`${term} is`}>{value || "none"}</dd>,
          ])}
        </dl>
        <ul class="rows ruled">
          {notes.slice(0, count).map((note) => (
            <li key={`${note.noteId} ${note.part}`}>
              <Link to={noteAddress(note.noteId)} class="scored">
                <span class="score">{note.score?.toFixed(2) ?? "–"}</span>
                <NoteText noteId={note.noteId} />
                <Badge tone={TONES[note.outcome]}>{note.outcome}</Badge>
                <span class="byline">{signalsOf(note)}</span>
              </Link>
            </li>
          ))}
        </ul>
        {notes.length > count && (
          <button type="button" class="further" onClick={() => setCount(count + AT_A_TIME)}>
            Show more
          </button>
        )}
      </div>
    </section>
  );
}

function signalsOf({ signals, follows }: ExplainedNote): string {
  const shown = Object.entries(signals).flatMap(([name, value]) => (value ? [`${name} ${value.toFixed(2)}`] : []));
  return [...(follows ? ["later talk on another note"] : []), ...shown].join(" · ");
}
