import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../parts/icon.js";
import { go, here, NO_DETAILS, useAddress } from "../state/address.js";
import { FactDetails } from "./fact.js";
import { NoteDetails } from "./note.js";

const close = (): void => go(here(NO_DETAILS));

/** A fact or a note: beside the view on a wide screen, and over it on a narrow one. */
export function Details(): VNode {
  const { fact = "", of = "", ofKey, note } = useAddress();
  const panel = useRef<HTMLElement>(null);
  const opener = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused.closest("main")) opener.current = focused;
    panel.current?.focus({ preventScroll: true });
  }, [fact, note]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog[open]")) close();
    };
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      if (document.activeElement === document.body || panel.current?.contains(document.activeElement))
        opener.current?.focus();
    };
  }, []);
  return (
    <>
      <button type="button" class="scrim" tabIndex={-1} aria-hidden="true" onClick={close} />
      <aside ref={panel} class="details card" aria-label="Details" tabIndex={-1}>
        <IconButton name="close" label="Close the details" onClick={close} />
        {note ? (
          <NoteDetails key={note} noteId={note} />
        ) : (
          <FactDetails key={fact} factId={fact} of={{ name: of, key: ofKey }} />
        )}
      </aside>
    </>
  );
}
