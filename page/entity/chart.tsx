import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { factAddress, Link } from "../parts/links.js";
import { useAddress } from "../state/address.js";
import { useWidth } from "../state/width.js";
import { endOf, holdsAt, periodOf, startOf } from "../words/time.js";
import type { Axis } from "./axis.js";
import type { Bar, Row } from "./rows.js";
import { AsOfSlider } from "./sliders.js";

const MOST_LANES = 6;
const LETTER_PIXELS = 7;
const PADDING_PIXELS = 18;

const percent = (share: number): string => `${share * 100}%`;

export function Chart({ rows, axis, at }: { rows: Row[]; axis: Axis; at: number }): VNode {
  const [track, width] = useWidth();
  const [opened, setOpened] = useState<string[]>([]);
  const [focused, setFocused] = useState<string>();
  const shown = rows.map((row) => ({
    ...row,
    all: row.lanes.length,
    lanes: opened.includes(row.id) ? row.lanes : row.lanes.slice(0, MOST_LANES),
  }));
  const ids = shown.flatMap(({ lanes }) => lanes.flat().map(({ fact }) => fact.id));
  const tabStop = ids.find((id) => id === focused) ?? ids[0];
  const ticks = axis.ticks(width);
  return (
    <div class="chart">
      <AsOfSlider axis={axis} at={at} />
      <div class="plot">
        <div class="grid" ref={track} aria-hidden="true">
          {ticks.map(({ time, label }) => (
            <span key={time} class="tick" style={{ left: percent(axis.share(time)) }}>
              {label}
            </span>
          ))}
          <span class="cursor" style={{ left: percent(axis.share(at)) }} />
        </div>
        {shown.map(({ id, slot, lanes, all }) => (
          <div key={id} class="line">
            <span class="slot" title={slot}>
              {slot}
            </span>
            <div class="lanes">
              {lanes.map((lane) => (
                <div key={lane[0]?.fact.id} class="lane">
                  {lane.map((bar, index) => (
                    <BarLink
                      key={bar.fact.id}
                      {...{ bar, slot, axis, at, width }}
                      next={lane[index + 1]}
                      isTabStop={bar.fact.id === tabStop}
                      onFocus={() => setFocused(bar.fact.id)}
                    />
                  ))}
                </div>
              ))}
              {all > lanes.length && (
                <button type="button" class="subtle" onClick={() => setOpened([...opened, id])}>
                  Show {all - lanes.length} more
                </button>
              )}
            </div>
          </div>
        ))}
      </div>
    </div>
  );
}

interface BarProps {
  bar: Bar;
  next?: Bar;
  slot: string;
  axis: Axis;
  at: number;
  width: number;
  isTabStop: boolean;
  onFocus(): void;
}

function BarLink({ bar: { fact, label }, next, slot, axis, at, width, isTabStop, onFocus }: BarProps): VNode {
  const address = useAddress();
  const [left, right] = [axis.share(startOf(fact)), axis.share(endOf(fact))];
  const state = holdsAt(fact, at) ? "holds" : startOf(fact) > at ? "coming" : "over";
  const isDisputed =
    state === "holds" && fact.disputed.some(({ from, to }) => holdsAt({ validFrom: from, validTo: to }, at));
  const [own, beside] = [(right - left) * width, ((next ? axis.share(startOf(next.fact)) : 1) - right) * width];
  const isBeside = own < label.length * LETTER_PIXELS + PADDING_PIXELS && beside > own;
  const words = `${slot} ${label}, ${periodOf(fact)}${isDisputed ? ", disputed" : ""}`;
  return (
    <Link
      to={factAddress(fact)}
      class={["bar", state, left === 0 && "from-before", right === 1 && "runs-on"].filter(Boolean).join(" ")}
      style={{ left: `min(${percent(left)}, 100% - 6px)`, width: `calc(${percent(right - left)} - 2px)` }}
      title={words}
      aria-label={words}
      aria-current={address.fact === fact.id}
      tabIndex={isTabStop ? 0 : -1}
      onFocus={onFocus}
      onKeyDown={moveFocus}
    >
      {(isBeside || own > 2 * PADDING_PIXELS) && (
        <span class={isBeside ? "label beside" : "label"} style={isBeside ? { maxWidth: `${beside}px` } : undefined}>
          {isDisputed && <span class="flag">!</span>}
          <bdi>{label}</bdi>
        </span>
      )}
    </Link>
  );
}

/** The bars are one tab stop, and these keys move among them. */
function moveFocus(event: KeyboardEvent): void {
  const bar = event.currentTarget as HTMLElement;
  const all = (selector: string, within = bar.closest(".plot")): HTMLElement[] => [
    ...(within?.querySelectorAll<HTMLElement>(selector) ?? []),
  ];
  const [bars, lanes] = [all(".bar"), all(".lane")];
  const distanceTo = ({ offsetLeft }: HTMLElement): number => Math.abs(offsetLeft - bar.offsetLeft);
  const nearest = (offset: number): HTMLElement | undefined =>
    all(".bar", lanes[lanes.findIndex((lane) => lane.contains(bar)) + offset] ?? null).sort(
      (a, b) => distanceTo(a) - distanceTo(b),
    )[0];
  const moves: Record<string, () => HTMLElement | undefined> = {
    ArrowLeft: () => bars[bars.indexOf(bar) - 1],
    ArrowRight: () => bars[bars.indexOf(bar) + 1],
    ArrowUp: () => nearest(-1),
    ArrowDown: () => nearest(1),
    Home: () => bars[0],
    End: () => bars.at(-1),
  };
  const move = event.altKey || event.metaKey ? undefined : moves[event.key];
  if (!move) return;
  event.preventDefault();
  move()?.focus();
}
