import type { ComponentChildren, VNode } from "preact";
import type { Loaded } from "../state/load.js";
import { Icon, type IconName } from "./icon.js";

export function Loading({ label = "Loading…" }: { label?: string }): VNode {
  return (
    <div class="loading" role="status" aria-busy="true">
      <span class="spinner" />
      {label}
    </div>
  );
}

export function Problem({ error, retry }: { error?: Error; retry?(): void }): VNode | null {
  if (!error) return null;
  return (
    <div class="problem" role="alert">
      <Icon name="alert" />
      <p>{error.message}</p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

interface AwaitProps<Data> {
  loaded: Loaded<Data>;
  label?: string;
  children(data: Data): ComponentChildren;
}

/** The data once it is there. While newer data is on its way, the old is dimmed. */
export function Await<Data>({ loaded, label, children }: AwaitProps<Data>): VNode {
  if (loaded.error) return <Problem {...loaded} />;
  if (loaded.data === undefined) return <Loading label={label} />;
  return (
    <div class="loaded" aria-busy={loaded.isLoading}>
      {children(loaded.data)}
    </div>
  );
}
