import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Citation, FactDetails as Detailed, Fact } from "../../src/index.js";
import { type Done, DoneContext } from "../changes/change.js";
import { CorrectDialog, EndDialog, PinDialog, RetractDialog } from "../changes/facts.js";
import { Opens } from "../parts/dialog.js";
import { Badge, Statement, Status } from "../parts/facts.js";
import { EntityLink, FactLink, factAddress } from "../parts/links.js";
import { NoteLink } from "../parts/notes.js";
import { Await, Empty } from "../parts/states.js";
import { adjust, NO_DETAILS, useAddress } from "../state/address.js";
import { useVerb } from "../state/load.js";
import { canEnd, type Named, objectOf, refOf, SOURCE_NAMES, slotOf, subjectOf } from "../words/facts.js";
import { momentOf, periodOf } from "../words/time.js";

export function FactDetails({ factId, of }: { factId: string; of: Named }): VNode {
  const { knownAt } = useAddress();
  const loaded = useVerb("inspectFact", { factId, subject: refOf(of), knownAt }, 100);
  if (loaded.error?.code === "not_found")
    return (
      <Empty icon="search" title={knownAt ? "Not believed at this time" : "This fact is no longer believed"}>
        <p>{knownAt ? "It was recorded later, or had been revised." : "It has been retracted or revised."}</p>
      </Empty>
    );
  return (
    <Await loaded={loaded}>
      {(fact) => (
        <>
          <header>
            <p class="quiet">
              <EntityLink entity={subjectOf(fact)} /> · {slotOf(fact)}
            </p>
            <h2>{fact.objectKind === "entity" ? <EntityLink entity={objectOf(fact)} /> : <bdi>{fact.object}</bdi>}</h2>
            <p class="chips">
              <Status {...fact} />
              {fact.pinned && <Badge tone="good">pinned</Badge>}
              {fact.archived && <Badge>faded</Badge>}
              <span class="quiet">{periodOf(fact)}</span>
            </p>
          </header>
          {knownAt ? <p class="hint">As known on {momentOf(knownAt)}.</p> : <Actions fact={fact} />}
          <Grounds fact={fact} />
        </>
      )}
    </Await>
  );
}

function Actions({ fact }: { fact: Detailed }): VNode {
  const onDone = useContext(DoneContext);
  const follow = (done: Done): void => {
    const { withdrawn = [], added = [] } = done;
    const isGone = withdrawn.some(({ id }) => id === fact.id) && !added.some(({ id }) => id === fact.id);
    const heir = added.find(
      ({ id, predicate }) => predicate === fact.predicate && !withdrawn.some((old) => old.id === id),
    );
    if (heir || isGone) adjust(heir ? factAddress(heir) : NO_DETAILS);
    onDone(done);
  };
  return (
    <DoneContext.Provider value={follow}>
      <div class="actions">
        <Opens label="Correct…">
          <CorrectDialog fact={fact} />
        </Opens>
        {canEnd(fact) && (
          <Opens label="End…">
            <EndDialog fact={fact} />
          </Opens>
        )}
        <Opens label="Retract…">
          <RetractDialog fact={fact} />
        </Opens>
        {["current", "planned"].includes(fact.status) && (
          <Opens label={fact.pinned ? "Unpin…" : "Pin…"}>
            <PinDialog fact={fact} isPinned={fact.pinned} />
          </Opens>
        )}
      </div>
    </DoneContext.Provider>
  );
}

const MOST_QUOTED = 10;

function Grounds({ fact }: { fact: Detailed }): VNode {
  const quote = (note: Citation): VNode => (
    <NoteLink key={note.noteId} note={{ ...note, text: note.sentence ?? note.text }} />
  );
  const other = (one: Fact): VNode => (
    <FactLink key={one.id} fact={one} class="note">
      <Statement said={one} />
      <span class="byline">{periodOf(one)}</span>
    </FactLink>
  );
  const { length } = fact.corroboration;
  return (
    <>
      <Part title="Said in">{[quote(fact.note)]}</Part>
      <Part title="Ended by">{fact.endings.map(quote)}</Part>
      <Part title="In conflict with" class="disputed">
        {fact.rivals.map(other)}
      </Part>
      <Part title="Challenged by" class="disputed">
        {fact.challengers.map((challenger) => (
          <div key={challenger.id}>
            <Statement said={challenger} />
            <p class="byline">Set aside: {challenger.reason}.</p>
            {quote(challenger.note)}
          </div>
        ))}
      </Part>
      <Part title="Replaced">{fact.replaced.map(other)}</Part>
      <Part title={length > MOST_QUOTED ? `Also said in (the latest ${MOST_QUOTED} of ${length})` : "Also said in"}>
        {fact.corroboration.slice(-MOST_QUOTED).map(quote)}
      </Part>
      <dl class="pairs">
        <dt>Source</dt>
        <dd>
          {SOURCE_NAMES[fact.source]}, {Math.round(fact.confidence * 100)}% sure
        </dd>
        <dt>Read by</dt>
        <dd>{fact.method === "supplied" ? "no model" : fact.method}</dd>
        <dt>Recorded</dt>
        <dd>{momentOf(fact.recordedAt)}</dd>
      </dl>
    </>
  );
}

function Part({
  title,
  children,
  ...rest
}: {
  title: string;
  class?: string;
  children: ComponentChildren[];
}): VNode | null {
  if (children.length === 0) return null;
  return (
    <section {...rest}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}
