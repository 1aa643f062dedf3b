import type { ComponentChildren, VNode } from "preact";
import type { Fact } from "../../src/index.js";
import { type Named, nameOf, type Said, slotOf, subjectOf, withKey } from "../words/facts.js";

export type Tone = "good" | "plain" | "warn" | "bad" | "plan";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Status({ status }: Pick<Fact, "status">): VNode {
  const tones = { current: "good", planned: "plan", superseded: "plain", ended: "plain" } as const;
  return <Badge tone={tones[status]}>{status}</Badge>;
}

/** A fact or a claim on one line. */
export function Statement({ said }: { said: Said & { objectKey?: string; stance?: string } }): VNode {
  const denial = { ended: "no longer", never: "never" }[said.stance ?? ""];
  return (
    <span class="statement">
      <bdi>{withKey(subjectOf(said))}</bdi>{" "}
      <span class="quiet">{said.topic === null ? slotOf(said) : `· ${slotOf(said)}:`}</span>{" "}
      {denial && <em>{denial} </em>}
      <bdi class="value">{said.object === null ? "anything" : withKey({ name: said.object, key: said.objectKey })}</bdi>
    </span>
  );
}

export function Avatar({ name, kinds }: Named & { kinds: string[] }): VNode {
  const initials = nameOf(name).match(/(?<![\p{L}\p{N}'’])[\p{L}\p{N}]/gu) ?? ["·"];
  return (
    <span class="avatar" data-kind={kinds[0]} aria-hidden="true">
      {initials.slice(0, 2).join("").toUpperCase()}
    </span>
  );
}
