import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { EntityDetails } from "../../src/index.js";
import { EntityLink, entityAddress, Link } from "../parts/links.js";
import { Problem } from "../parts/states.js";
import { go, here, useAddress } from "../state/address.js";
import { useLoad } from "../state/load.js";
import { useWidth } from "../state/width.js";
import { counted, idOf, withKey } from "../words/facts.js";
import { holdsAt } from "../words/time.js";
import { family, heightOf, neighbours } from "./layout.js";

export function Picture({ entity, at }: { entity: EntityDetails; at: number }): VNode {
  const [canvas, width] = useWidth();
  const hasFamily = entity.family.length > 0;
  const isFamily = useAddress().picture === "family" && hasFamily;
  const self = { name: entity.name, key: entity.key };
  const held = (isFamily ? entity.family : entity.facts).filter((fact) => holdsAt(fact, at));
  const drawing = isFamily ? family(self, held) : neighbours(self, held, width);
  const library = useLoad("library", async () => (await Promise.all([import("./draw.js"), document.fonts.ready]))[0]);
  useEffect(() => {
    if (!canvas.current || width === 0) return;
    return library.data?.draw(canvas.current, drawing, (chosen) =>
      go({ ...entityAddress(chosen), picture: here({}).picture }),
    );
  }, [library.data, JSON.stringify(drawing), width]);

  const others = drawing.nodes.slice(1).map((node) => node.entity);
  return (
    <section class="card picture" aria-label="Picture">
      <header>
        <h2>{isFamily ? "Family" : "Neighbours"}</h2>
        {hasFamily && (
          <nav class="switch" aria-label="Picture">
            <Link to={here({ picture: undefined })} aria-current={!isFamily}>
              Neighbours
            </Link>
            <Link to={here({ picture: "family" })} aria-current={isFamily}>
              Family
            </Link>
          </nav>
        )}
      </header>
      <Problem {...library} />
      <div
        ref={canvas}
        class="canvas"
        style={{ height: `${heightOf(drawing)}px` }}
        role="img"
        aria-busy={library.isLoading}
        aria-label={drawing.edges
          .map(({ from, to, label }) => `${withKey(from)} ${label || "parent of"} ${withKey(to)}`)
          .join("; ")}
      />
      {others.length === 0 && <p class="quiet centred">It is tied to no other at this time.</p>}
      {drawing.left > 0 && <p class="further">The timeline has {counted(drawing.left, "other")}.</p>}
      <p class="chips on-focus">
        {others.map((other) => (
          <EntityLink key={idOf(other)} entity={other} />
        ))}
      </p>
    </section>
  );
}
