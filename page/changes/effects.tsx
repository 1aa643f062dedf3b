import type { VNode } from "preact";
import type { Fact } from "../../src/index.js";
import { Statement } from "../parts/facts.js";
import { counted } from "../words/facts.js";
import { periodOf } from "../words/time.js";

const MOST_SHOWN = 30;
const SIGNS = { Removed: "−", Changed: "~", Added: "+" };

interface Effect {
  kind: keyof typeof SIGNS;
  fact: Fact;
  was?: Fact;
}

/** What a write does to the facts. */
export function Effects({ withdrawn, added }: { withdrawn: Fact[]; added: Fact[] }): VNode {
  const [before, kept] = [new Map(withdrawn.map((fact) => [fact.id, fact])), new Set(added.map(({ id }) => id))];
  const effects: Effect[] = [
    ...withdrawn.filter(({ id }) => !kept.has(id)).map((fact) => ({ kind: "Removed", fact }) as const),
    ...added.flatMap((fact): Effect[] => {
      const was = before.get(fact.id);
      if (!was) return [{ kind: "Added", fact }];
      return was.validTo === fact.validTo ? [] : [{ kind: "Changed", fact, was }];
    }),
  ];
  if (effects.length === 0) return <p class="quiet">No value or period changes.</p>;
  return (
    <ul class="effects">
      {effects.slice(0, MOST_SHOWN).map(({ kind, fact, was }) => (
        <li key={fact.id} data-kind={kind}>
          <span class="sign" role="img" aria-label={kind}>
            {SIGNS[kind]}
          </span>
          <Statement said={fact} />
          <span class="byline">
            {was && <s>{periodOf(was)}</s>} {periodOf(fact)}
          </span>
        </li>
      ))}
      {effects.length > MOST_SHOWN && <li class="quiet">and {counted(effects.length - MOST_SHOWN, "other")}</li>}
    </ul>
  );
}
