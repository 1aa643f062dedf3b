import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSession } from "../state/session.js";
import { IconButton } from "./icon.js";

const CloseContext = createContext(() => {});

export const useClose = (): (() => void) => useContext(CloseContext);

interface OpensProps {
  label: ComponentChildren;
  class?: string;
  title?: string;
  /** A dialog, which exists only while it is open. */
  children: ComponentChildren;
}

/** A button for an action. A token that may only read gets none. */
export function Opens({ label, children, ...attributes }: OpensProps): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (!useSession().access.write) return null;
  return (
    <>
      <button type="button" aria-haspopup="dialog" {...attributes} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && <CloseContext.Provider value={() => setOpen(false)}>{children}</CloseContext.Provider>}
    </>
  );
}

export function Dialog(props: { title: string; onSubmit(): void; children: ComponentChildren }): VNode {
  const [dialog, heading, close] = [useRef<HTMLDialogElement>(null), useId(), useClose()];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input:not([type=radio]), textarea")?.focus();
    // Closing it, and not only removing it, gives the focus back to the button.
    return () => element?.close();
  }, []);
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={close}>
      <form onSubmit={submit}>
        <header>
          <h2 id={heading}>{props.title}</h2>
          <IconButton name="close" label="Close" onClick={close} />
        </header>
        {props.children}
      </form>
    </dialog>
  );
}
