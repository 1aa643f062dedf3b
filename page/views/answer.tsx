import type { ComponentChildren, VNode } from "preact";
import type { Answer } from "../../src/index.js";
import { Badge } from "../parts/facts.js";
import { Link, noteAddress } from "../parts/links.js";
import { NoteLink } from "../parts/notes.js";
import { Await } from "../parts/states.js";
import { useVerb } from "../state/load.js";
import { timesOf } from "../words/time.js";

export interface Question {
  question: string;
  speaker?: string;
  asOf?: string;
  knownAt?: string;
  countUse: boolean;
}

const TONES = { answered: "good", conflict: "warn", uncertain: "warn", unknown: "plain", unavailable: "bad" } as const;

export function AnswerCard({ question }: { question: Question }): VNode {
  const loaded = useVerb("ask", question);
  return (
    <section class="group" aria-label="Answer">
      <h2>
        Answer <span class="byline">{timesOf(question)}</span>
      </h2>
      <Await loaded={loaded} label="Answering…">
        {(answer) => (
          <div class="card answer">
            <p class="words">
              <span>{withCitations(answer)}</span>
              <Badge tone={TONES[answer.status]}>{answer.status}</Badge>
            </p>
            {answer.warnings && <p class="hint">{answer.warnings.join(" ")}</p>}
            <ol class="rows numbered">
              {answer.notes.map((note) => (
                <li key={note.noteId}>
                  <NoteLink note={note} />
                </li>
              ))}
            </ol>
          </div>
        )}
      </Await>
    </section>
  );
}

/** An answer cites ids, some cut short, in square brackets. Here they become the numbers of the notes below it. */
function withCitations({ answer, notes }: Answer): ComponentChildren {
  const numberOf = (id: string): number => {
    const whole = notes.findIndex(({ noteId }) => noteId === id);
    return 1 + (whole >= 0 ? whole : notes.findIndex(({ noteId }) => noteId.startsWith(`${id}-`)));
  };
  return answer.split(/( ?\[[^[\]]+\])/).map((piece) => {
    const inside = /^ ?\[(.+)\]$/.exec(piece)?.[1] ?? "";
    const numbers = numberOf(inside) > 0 ? [numberOf(inside)] : inside.split(", ").map(numberOf);
    if (numbers.includes(0)) return piece;
    return numbers.map((number) => (
      <Link
        key={number}
        to={noteAddress(notes[number - 1]?.noteId ?? "")}
        class="citation"
        aria-label={`Note ${number}`}
      >
        {number}
      </Link>
    ));
  });
}
