import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { AddNoteDialog } from "./changes/add-note.js";
import { Opens } from "./parts/dialog.js";
import { Badge } from "./parts/facts.js";
import { Icon, IconButton } from "./parts/icon.js";
import { Link } from "./parts/links.js";
import { adjust, elsewhere, go, here, NO_DETAILS, useAddress } from "./state/address.js";
import { useSession } from "./state/session.js";

const TABS = [
  ["now", "Now"],
  ["notes", "Notes"],
  ["review", "Review"],
  ["agent", "Agent"],
] as const;

export function Header({ scopes, tab }: { scopes: string[]; tab?: string }): VNode {
  const { scope, access, refresh } = useSession();
  return (
    <header class="top">
      <Link to={elsewhere({})} class="brand" aria-label="factline">
        <img src="assets/icon.svg" alt="" />
        <span>factline</span>
      </Link>
      <select aria-label="Scope" value={scope} onChange={(event) => go({ scope: event.currentTarget.value })}>
        {[...new Set([...scopes, scope])].map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <nav aria-label="Views">
        {TABS.map(([view, label]) => (
          <Link key={view} to={elsewhere(view === "now" ? {} : { view })} aria-current={view === tab && "page"}>
            <Icon name={view} />
            {label}
          </Link>
        ))}
      </nav>
      <SearchBox />
      <IconButton name="refresh" label="Refresh" onClick={refresh} />
      {!access.write && <Badge>read only</Badge>}
      <Opens class="primary" label={[<Icon key="icon" name="plus" />, "Add a note"]}>
        <AddNoteDialog />
      </Opens>
    </header>
  );
}

/** The results lie over the view, which comes back when the box is emptied. */
function SearchBox(): VNode {
  const { q = "" } = useAddress();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, dialog")) return;
      event.preventDefault();
      input.current?.select();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const type = (text: string): void => (here({}).q ? adjust({ q: text }) : go(here({ ...NO_DETAILS, q: text })));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && q) {
      event.preventDefault();
      adjust({ q: undefined });
    }
    if (q && ["Enter", "ArrowDown"].includes(event.key)) {
      event.preventDefault();
      document.querySelector<HTMLElement>("main a")?.focus();
    }
  };
  return (
    <search>
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search names and notes"
        maxLength={500}
        value={q}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {!q && <kbd>/</kbd>}
    </search>
  );
}
