import type { ComponentChildren, ComponentProps, VNode } from "preact";
import type { Fact } from "../../src/index.js";
import { type Address, elsewhere, go, here, hrefOf, NO_DETAILS } from "../state/address.js";
import { type Named, nameOf } from "../words/facts.js";

export function Link({ to, ...attributes }: { to: Address } & Omit<ComponentProps<"a">, "href" | "role">): VNode {
  const follow = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  };
  return <a {...attributes} href={hrefOf(to)} onClick={follow} />;
}

/** It keeps the times that are being looked at. */
export function entityAddress({ name, key }: Named): Address {
  const { asOf, knownAt } = here({});
  return elsewhere({ subject: name, key, asOf, knownAt });
}

export const factAddress = ({ id, subject, subjectKey }: Fact): Address =>
  here({ ...NO_DETAILS, fact: id, of: subject, ofKey: subjectKey });

export const noteAddress = (note: string): Address => here({ ...NO_DETAILS, note });

export function EntityLink({ entity, children }: { entity: Named; children?: ComponentChildren }): VNode {
  return (
    <Link to={entityAddress(entity)} class="name">
      {children ?? <bdi>{nameOf(entity.name)}</bdi>}
      {entity.key && <span class="key">{entity.key}</span>}
    </Link>
  );
}

export function FactLink({ fact, ...rest }: { fact: Fact; class?: string; children: ComponentChildren }): VNode {
  return <Link to={factAddress(fact)} aria-current={here({}).fact === fact.id} {...rest} />;
}
