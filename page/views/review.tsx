import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Review, ReviewItem, ReviewKind } from "../../src/index.js";
import { type Done, DoneContext } from "../changes/change.js";
import { Outcome } from "../changes/notices.js";
import { entityAddress, FactLink, Link, noteAddress } from "../parts/links.js";
import { Await, Empty } from "../parts/states.js";
import { here, useAddress } from "../state/address.js";
import { call } from "../state/api.js";
import { useLoad } from "../state/load.js";
import { useSession } from "../state/session.js";
import { counted, idOf, nameOf, slotOf, withKey, withOwnKey } from "../words/facts.js";
import { Remedies } from "./remedies.js";

const PER_KIND = 200;
const AT_FIRST = 3;
const AT_A_TIME = 25;

const TITLES: Record<ReviewKind, string> = {
  conflict: "Conflicts",
  impossible_kin: "Impossible family ties",
  doubted: "May have changed",
  neighbour_superseded: "Left behind by a change",
  challenger: "Challenged",
  failed_note: "Notes that were not read",
  ambiguous_name: "Ambiguous names",
  duplicate_entity: "Possible duplicates",
  duplicate_topic: "Duplicate topics",
  low_confidence: "Guesses",
  unconfirmed: "Not confirmed for long",
};

/** The list is not read again after a write, so that nothing moves under the pointer. */
export function ReviewView(): VNode {
  const { scope } = useSession();
  const [round, setRound] = useState(0);
  const loaded = useLoad(round, async (signal) => ({
    round,
    ...(await call(scope, "review", { limit: 10_000, perKind: PER_KIND }, signal)),
  }));
  return (
    <div class="column">
      <header class="heading">
        <div>
          <h1>Review</h1>
          <p class="quiet">What is probably stale or wrong, most pressing first.</p>
        </div>
        <button type="button" class="subtle" onClick={() => setRound(round + 1)}>
          Check again
        </button>
      </header>
      <Await loaded={loaded} label="Looking through the memory…">
        {(review) => <Kinds key={review.round} {...review} />}
      </Await>
    </div>
  );
}

function Kinds({ items, total, kinds = {} }: Review): VNode {
  const address = useAddress();
  const present = [...new Set(items.map(({ kind }) => kind))];
  const chosen = present.find((kind) => kind === address.kind);
  if (total === 0)
    return (
      <Empty icon="review" title="Nothing to review">
        <p>No fact looks stale, disputed or doubled.</p>
      </Empty>
    );
  return (
    <>
      <nav class="chips" aria-label="Kinds">
        {[undefined, ...present].map((kind) => (
          <Link key={kind} to={here({ kind })} class="chip" aria-current={kind === chosen}>
            {kind ? TITLES[kind] : "All"}{" "}
            <span class="quiet">{(kind ? kinds[kind] : total)?.toLocaleString("en")}</span>
          </Link>
        ))}
      </nav>
      {present.map((kind) => (
        <section key={kind} class="group" aria-label={TITLES[kind]} hidden={chosen && chosen !== kind}>
          <h2>{TITLES[kind]}</h2>
          <Items
            items={items.filter((item) => item.kind === kind)}
            total={kinds[kind] ?? 0}
            least={chosen === kind || present.length === 1 ? AT_A_TIME : AT_FIRST}
          />
        </section>
      ))}
    </>
  );
}

function Items({ items, total, least }: { items: ReviewItem[]; total: number; least: number }): VNode {
  const [wanted, setWanted] = useState(0);
  const shown = items.slice(0, Math.max(least, wanted));
  const left = counted(total - shown.length, "other");
  return (
    <div class="card">
      <ul class="rows">
        {shown.map((item) => (
          <Item key={item} item={item} />
        ))}
      </ul>
      {shown.length < items.length && (
        <button type="button" class="further" onClick={() => setWanted(shown.length + AT_A_TIME)}>
          Show more ({left})
        </button>
      )}
      {shown.length === items.length && total > items.length && <p class="further">Check again for the {left}.</p>}
    </div>
  );
}

function Item({ item }: { item: ReviewItem }): VNode {
  const { refresh } = useSession();
  const [done, setDone] = useState<Done>();
  const [element, setElement] = useState<HTMLElement | null>(null);
  const settle = (outcome?: Done): void => {
    setDone(outcome);
    refresh();
    // The button that had the focus is about to go.
    element?.focus({ preventScroll: true });
  };
  return (
    <li class={done ? "item settled" : "item"} ref={setElement} tabIndex={-1}>
      <h3>{item.question}</h3>
      <p class="quiet">{item.reason.replace(`The note "${item.noteId}"`, "A note")}</p>
      <Evidence {...item} />
      {done ? (
        <Outcome done={done} onUndone={() => settle()} />
      ) : (
        <DoneContext.Provider value={settle}>
          <Remedies item={item} />
        </DoneContext.Provider>
      )}
    </li>
  );
}

/** Links to all that an item speaks of. */
function Evidence({ facts, noteId, alias, name, candidates = [] }: ReviewItem): VNode {
  const pair = alias?.kind === "entity" ? [{ name: alias.from }, { name: alias.to }] : [];
  const entities = name ? [{ name }, ...candidates.map(withOwnKey)] : pair;
  return (
    <p class="evidence">
      {entities.map((entity) => (
        <Link key={idOf(entity)} to={entityAddress(entity)}>
          See {withKey(entity)}
        </Link>
      ))}
      {(name ? [] : facts).map((fact) => (
        <FactLink key={fact.id} fact={fact}>
          See {facts.length > 1 ? `“${slotOf(fact)} ${nameOf(fact.object)}”` : "the fact"}
        </FactLink>
      ))}
      {noteId && <Link to={noteAddress(noteId)}>See the note</Link>}
    </p>
  );
}
