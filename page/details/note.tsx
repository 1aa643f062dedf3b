import type { VNode } from "preact";
import type { NoteDetails as Detailed, Edit } from "../../src/index.js";
import { EraseDialog } from "../changes/erase.js";
import { EditDialog, RetractClaimDialog, RetractNoteDialog } from "../changes/facts.js";
import { Opens } from "../parts/dialog.js";
import { Badge, Statement } from "../parts/facts.js";
import { entityAddress, Link } from "../parts/links.js";
import { Byline } from "../parts/notes.js";
import { Await, Empty, Problem } from "../parts/states.js";
import { here, NO_DETAILS } from "../state/address.js";
import { useVerb } from "../state/load.js";
import { counted, subjectOf } from "../words/facts.js";
import { momentOf } from "../words/time.js";

const MOST_CLAIMS = 100;

export function NoteDetails({ noteId }: { noteId: string }): VNode {
  const loaded = useVerb("inspectNote", { noteId });
  if (loaded.error?.code === "not_found") return <Empty icon="search" title="There is no such note" />;
  return (
    <Await loaded={loaded}>
      {(note) => (
        <>
          <header>
            <h2>Note {note.retractedAt && <Badge tone="bad">retracted</Badge>}</h2>
            <Byline note={note} />
          </header>
          {note.text !== null && <blockquote dir="auto">{note.text}</blockquote>}
          <Problem error={note.error === null ? undefined : new Error(note.error)} />
          <div class="actions">
            {note.retractedAt ? (
              <Reinstate edit={{ action: "reinstate", noteId: note.noteId }} what="note" />
            ) : (
              <Opens label="Retract…">
                <RetractNoteDialog noteId={note.noteId} />
              </Opens>
            )}
            <Opens label="Erase…" class="danger">
              <EraseDialog what="this note" target={{ noteId: note.noteId }} next={here(NO_DETAILS)} />
            </Opens>
          </div>
          <Claims {...note} />
          <dl class="pairs">
            <dt>Recorded</dt>
            <dd>{momentOf(note.recordedAt)}</dd>
            <dt>Id</dt>
            <dd>{note.noteId}</dd>
          </dl>
        </>
      )}
    </Await>
  );
}

function Claims({ claims, retractedAt }: Detailed): VNode {
  return (
    <section>
      <h3>What it says</h3>
      {claims.length === 0 && <p class="quiet">No fact has been read in it.</p>}
      <ul>
        {claims.slice(0, MOST_CLAIMS).map((claim) => (
          <li key={claim.claimId} class={claim.retracted ? "spread claim struck" : "spread claim"}>
            <Link to={entityAddress(subjectOf(claim))}>
              <Statement said={claim} />
            </Link>
            {!retractedAt && claim.retracted && (
              <Reinstate edit={{ action: "reinstate", claimIds: [claim.claimId] }} what="claim" class="subtle" />
            )}
            {!claim.retracted && (
              <Opens label="Wrong…" class="subtle">
                <RetractClaimDialog claimId={claim.claimId} />
              </Opens>
            )}
          </li>
        ))}
      </ul>
      {claims.length > MOST_CLAIMS && <p class="quiet">and {counted(claims.length - MOST_CLAIMS, "other")}</p>}
    </section>
  );
}

function Reinstate({ edit, what, ...rest }: { edit: Edit; what: string; class?: string }): VNode {
  return (
    <Opens label="Bring back…" {...rest}>
      <EditDialog title={`Bring a ${what} back`} verb="Bring back" edit={edit} done={`Brought the ${what} back.`}>
        It counts again from now on.
      </EditDialog>
    </Opens>
  );
}
