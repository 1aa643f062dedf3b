import type { VNode } from "preact";
import type { EntityDetails } from "../../src/index.js";
import { Problem } from "../parts/states.js";
import { adjust, useAddress } from "../state/address.js";
import type { Loaded } from "../state/load.js";
import { DAY, endOf, startOf, YEAR } from "../words/time.js";
import { Axis } from "./axis.js";
import { Chart } from "./chart.js";
import { rowsOf } from "./rows.js";
import { KnownAtSlider } from "./sliders.js";

const SPANS = new Map([
  ["5 years", 5 * YEAR],
  ["1 year", YEAR],
  ["1 month", 30 * DAY],
  ["1 day", DAY],
]);

interface Props {
  entity: EntityDetails;
  /** Now, or the record time that is being looked at. */
  present: number;
  at: number;
  loaded: Loaded<unknown>;
  onMore?(): void;
}

export function Timeline({ entity, present, at, loaded, onMore }: Props): VNode {
  const { span = "", around, asOf, knownAt } = useAddress();
  const length = SPANS.get(span);
  const axis = length
    ? Axis.around(around ? Date.parse(around) : present, length, present)
    : Axis.over(entity.facts, present);
  const facts = entity.facts.filter((fact) => !length || (startOf(fact) < axis.to && endOf(fact) > axis.from));
  return (
    <section class="card timeline" aria-label="Timeline">
      <header>
        <h2>Timeline</h2>
        {(asOf || knownAt) && (
          <button
            type="button"
            class="subtle"
            onClick={() => adjust({ asOf: undefined, knownAt: undefined, around: undefined })}
          >
            Back to now
          </button>
        )}
        <select
          aria-label="Span"
          value={length ? span : ""}
          onChange={(event) => adjust({ span: event.currentTarget.value, around: asOf })}
        >
          <option value="">All time</option>
          {[...SPANS.keys()].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </header>
      {entity.more.facts && (
        <p class="hint spread">
          These are its {entity.facts.length.toLocaleString("en")} latest periods, beginning with those that hold.
          {onMore && (
            <button type="button" class="subtle" onClick={onMore}>
              Load more
            </button>
          )}
        </p>
      )}
      {loaded.error ? (
        <Problem {...loaded} />
      ) : (
        <div class="loaded" aria-busy={loaded.isLoading}>
          <Chart rows={rowsOf(entity, facts)} axis={axis} at={at} />
          {facts.length === 0 && (
            <p class="quiet centred">No fact about it {knownAt ? "was known then" : "falls in this time"}.</p>
          )}
        </div>
      )}
      <footer>
        <KnownAtSlider changes={entity.changes} />
        <ul class="legend" aria-label="Key">
          <li>
            <i class="holds" /> Holds
          </li>
          <li>
            <i class="over" /> Over
          </li>
          <li>
            <i class="coming" /> Yet to come
          </li>
          <li>
            <span class="flag">!</span> Disputed
          </li>
        </ul>
      </footer>
    </section>
  );
}
