import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EntityDetails } from "../../src/index.js";
import { EraseDialog } from "../changes/erase.js";
import { JoinWithDialog, PartDialog } from "../changes/names.js";
import { Opens } from "../parts/dialog.js";
import { Avatar } from "../parts/facts.js";
import { NoteList } from "../parts/notes.js";
import { Loading, Problem } from "../parts/states.js";
import { elsewhere, useAddress } from "../state/address.js";
import { useVerb } from "../state/load.js";
import { SearchView } from "../views/search.js";
import { idOf, type Named, nameOf, refOf, withKey } from "../words/facts.js";
import { Picture } from "./picture.js";
import { Timeline } from "./timeline.js";

const LIMITS = [200, 1000, 10_000];
const SLIDING_MS = 80;
const NOTES_AT_FIRST = 5;

export function EntityView({ entity: named }: { entity: Named }): VNode {
  const { asOf, knownAt } = useAddress();
  const [step, setStep] = useState(0);
  const loaded = useVerb("inspectEntity", { entity: refOf(named), knownAt, limit: LIMITS[step] }, SLIDING_MS);
  const entity = loaded.data;
  // It may be part of a name, or the name of several.
  if (loaded.error?.code === "not_found") return <SearchView text={named.name} />;
  if (!entity) return loaded.error ? <Problem {...loaded} /> : <Loading />;

  const present = Date.parse(knownAt ?? entity.now);
  const at = asOf ? Date.parse(asOf) : present;
  const onMore = step + 1 < LIMITS.length ? () => setStep(step + 1) : undefined;
  return (
    <>
      <Heading entity={entity} />
      <Timeline {...{ entity, present, at, loaded, onMore }} />
      {!loaded.error && (
        <div class="halves">
          <Picture entity={entity} at={at} />
          <Notes entity={entity} onMore={onMore} />
        </div>
      )}
    </>
  );
}

function Heading({ entity }: { entity: EntityDetails }): VNode {
  return (
    <header class="heading entity">
      <Avatar {...entity} />
      <div>
        <h1>
          <bdi>{nameOf(entity.name)}</bdi>
          {entity.key && <span class="key">{entity.key}</span>}
        </h1>
        <div class="chips quiet">
          {entity.kinds.join(", ")}
          {entity.aliases.map((alias) => (
            <span key={idOf(alias)} class="chip alias" title={alias.automatic ? "Joined automatically" : undefined}>
              also <bdi class="value">{withKey(alias)}</bdi>
              <Opens label="Part…" class="subtle">
                <PartDialog from={alias} to={alias.to} />
              </Opens>
            </span>
          ))}
        </div>
      </div>
      <div class="actions">
        <Opens label="Join a name…">
          <JoinWithDialog entity={entity} />
        </Opens>
        <Opens label="Erase…" class="danger">
          <EraseDialog what={withKey(entity)} target={{ entity: refOf(entity) }} next={elsewhere({})} />
        </Opens>
      </div>
    </header>
  );
}

function Notes({ entity: { notes, more }, onMore }: { entity: EntityDetails; onMore?(): void }): VNode {
  const [count, setCount] = useState(NOTES_AT_FIRST);
  const showMore = (): void => {
    setCount(count * 4);
    if (count * 4 > notes.length && more.notes) onMore?.();
  };
  return (
    <section class="card" aria-label="Notes">
      <header>
        <h2>Notes</h2>
      </header>
      {notes.length === 0 && <p class="quiet centred">No note with text names it.</p>}
      <NoteList notes={notes.slice(0, count)} />
      {(notes.length > count || (more.notes && onMore)) && (
        <button type="button" class="further" onClick={showMore}>
          Show more
        </button>
      )}
    </section>
  );
}
