import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Done, DoneContext } from "./changes/change.js";
import { Notice } from "./changes/notices.js";
import { Details } from "./details/details.js";
import { EntityView } from "./entity/entity.js";
import { Header } from "./header.js";
import { type Address, adjust, NO_DETAILS, useAddress } from "./state/address.js";
import { useSession } from "./state/session.js";
import { AgentView } from "./views/agent.js";
import { NotesView } from "./views/notes.js";
import { NowView } from "./views/now.js";
import { ReviewView } from "./views/review.js";
import { SearchView } from "./views/search.js";
import { withKey } from "./words/facts.js";

function viewAt({ q, subject, key, view }: Address): { tab?: string; title: string; content: VNode } {
  if (q?.trim()) return { title: "Search", content: <SearchView text={q.trim()} /> };
  if (subject) {
    const entity = { name: subject, key };
    return { title: withKey(entity), content: <EntityView key={withKey(entity)} entity={entity} /> };
  }
  if (view === "notes") return { tab: view, title: "Notes", content: <NotesView /> };
  if (view === "review") return { tab: view, title: "Review", content: <ReviewView /> };
  if (view === "agent") return { tab: view, title: "Agent", content: <AgentView /> };
  return { tab: "now", title: "Now", content: <NowView /> };
}

export function Workspace({ scopes }: { scopes: string[] }): VNode {
  const [address, { scope, refresh }] = [useAddress(), useSession()];
  const [last, setLast] = useState<{ done?: Done; count: number }>({ count: 0 });
  const main = useRef<HTMLElement>(null);
  const { tab, title, content } = viewAt(address);
  useEffect(() => {
    document.title = `${title} · ${scope} · factline`;
    scrollTo(0, 0);
    // The link that led here has gone with its view.
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [title, scope]);

  const onDone = (done: Done): void => {
    setLast(({ count }) => ({ done, count: count + 1 }));
    refresh();
  };
  const onUndone = (): void => {
    // The fact on show may be one that the change made.
    if (last.done?.added?.some(({ id }) => id === address.fact)) adjust(NO_DETAILS);
    refresh();
  };
  return (
    <DoneContext.Provider value={onDone}>
      <Header scopes={scopes} tab={tab} />
      <div class="workspace">
        <main ref={main} tabIndex={-1}>
          {content}
        </main>
        {(address.fact || address.note) && <Details />}
      </div>
      {last.done && (
        <Notice key={last.count} done={last.done} onUndone={onUndone} onClose={() => setLast({ count: last.count })} />
      )}
    </DoneContext.Provider>
  );
}
