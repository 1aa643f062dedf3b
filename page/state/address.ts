import { useEffect, useState } from "preact/hooks";

/** All that decides what the page shows. */
export type Address = Partial<
  Record<
    | "scope"
    | "view"
    | "q"
    | "subject"
    | "key"
    | "span"
    | "around"
    | "picture"
    | "kind"
    | "prompt"
    | "speaker"
    | "ask"
    | "asOf"
    | "knownAt"
    | "fact"
    | "of"
    | "ofKey"
    | "note",
    string
  >
>;

export const NO_DETAILS: Address = { fact: undefined, of: undefined, ofKey: undefined, note: undefined };

/** Browsers refuse a script that rewrites the address as often as a slider moves. */
const SETTLE_MS = 150;

const listeners = new Set<(address: Address) => void>();
let current = read();
let unwritten: number | undefined;

function read(): Address {
  const address: Address = Object.fromEntries([...new URLSearchParams(location.search)].filter(([, value]) => value));
  for (const time of ["asOf", "knownAt", "around"] as const)
    if (Number.isNaN(Date.parse(address[time] ?? ""))) delete address[time];
  return address;
}

function show(address: Address): void {
  current = address;
  for (const listener of listeners) listener(address);
}

addEventListener("popstate", () => {
  clearTimeout(unwritten);
  show(read());
});

export function hrefOf(address: Address): string {
  return `?${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;
}

/** The present address, with these changes. */
export function here(changes: Address): Address {
  return { ...current, ...changes };
}

/** Another view of the same scope. */
export function elsewhere(address: Address): Address {
  return { scope: current.scope, ...address };
}

export function go(address: Address): void {
  clearTimeout(unwritten);
  history.replaceState(null, "", hrefOf(current));
  if (hrefOf(address) !== hrefOf(current)) history.pushState(null, "", hrefOf(address));
  show(address);
}

/** Changes the address without adding a step for Back. */
export function adjust(changes: Address): void {
  show(here(changes));
  clearTimeout(unwritten);
  unwritten = window.setTimeout(() => history.replaceState(null, "", hrefOf(current)), SETTLE_MS);
}

export function useAddress(): Address {
  const [, setAddress] = useState(current);
  useEffect(() => {
    listeners.add(setAddress);
    setAddress(current);
    return () => listeners.delete(setAddress);
  }, []);
  return current;
}
