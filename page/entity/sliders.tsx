import type { VNode } from "preact";
import { adjust, useAddress } from "../state/address.js";
import { DAY, dayOf, isoOf, momentOf } from "../words/time.js";
import type { Axis } from "./axis.js";

/** Its steps are counted from the present, so one left and one right is the present again. */
export function AsOfSlider({ axis, at }: { axis: Axis; at: number }): VNode {
  const { asOf, knownAt } = useAddress();
  const shown = !asOf && !knownAt ? "now" : axis.step < DAY ? momentOf(at) : dayOf(at);
  const move = (steps: number): void => adjust({ asOf: steps === 0 ? undefined : isoOf(axis.timeAt(steps)) });
  return (
    <label class="line as-of">
      <span class="slot">
        As of <b>{shown}</b>
      </span>
      <input
        type="range"
        aria-label="As of"
        aria-valuetext={shown}
        min={axis.stepsTo(axis.from)}
        max={axis.stepsTo(axis.to)}
        value={axis.stepsTo(at)}
        onInput={(event) => move(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** A step for each change. The last is the present. */
export function KnownAtSlider({ changes }: { changes: readonly string[] }): VNode {
  const { knownAt } = useAddress();
  const last = Math.max(0, changes.length - 1);
  const index = knownAt ? changes.findLastIndex((time) => Date.parse(time) <= Date.parse(knownAt)) : last;
  const isInOneSecond = changes.filter((time) => time.slice(0, 19) === knownAt?.slice(0, 19)).length > 1;
  const shown = knownAt ? momentOf(knownAt, isInOneSecond) : "now";
  const move = (to: number): void => adjust({ knownAt: to === last ? undefined : changes[to] });
  return (
    <label class="known-at">
      <span>
        Known at <b>{shown}</b>
      </span>
      <input
        type="range"
        aria-label="Known at"
        aria-valuetext={shown}
        disabled={last === 0}
        min={last === 0 ? -1 : 0}
        max={last}
        value={index}
        onInput={(event) => move(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
