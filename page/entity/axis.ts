import {
  DAY,
  type Dated,
  dayInYear,
  endOf,
  HOUR,
  isoOf,
  isTimeless,
  MINUTE,
  monthOf,
  startOf,
  YEAR,
  yearOf,
} from "../words/time.js";

const MARGIN = 0.03;
/** The newest bar needs room for its name. */
const HEADROOM = 0.22;
const TICK_PIXELS = 78;
const TICK_LENGTHS = [
  MINUTE,
  5 * MINUTE,
  15 * MINUTE,
  HOUR,
  3 * HOUR,
  6 * HOUR,
  12 * HOUR,
  DAY,
  2 * DAY,
  7 * DAY,
  14 * DAY,
];
const TICK_MONTHS = [1, 2, 3, 6, 12, 24, 60, 120, 300, 600, 1200, 6000, 12_000, 60_000];

/** The stretch of valid time that is drawn. It is a whole number of steps either side of the present. */
export class Axis {
  /** What one press of an arrow key moves. */
  readonly step: number;
  readonly from: number;
  readonly to: number;

  constructor(
    readonly present: number,
    from: number,
    to: number,
  ) {
    this.step = [DAY, HOUR].find((unit) => to - from >= 28 * unit) ?? MINUTE;
    this.from = this.timeAt(Math.floor((from - present) / this.step));
    this.to = this.timeAt(Math.ceil((to - present) / this.step));
  }

  /** Covers the facts and the present, but not a date so far off that it would squeeze all the rest. */
  static over(facts: readonly Dated[], present: number): Axis {
    const starts = facts.filter((fact) => !isTimeless(fact)).map(startOf);
    const first = Math.min(present - HOUR, ...starts);
    const horizon = present + Math.max(present - first, 5 * YEAR);
    const last = Math.max(present, ...[...starts, ...facts.map(endOf)].filter((time) => time <= horizon));
    const length = last - first;
    const newest = Math.max(present, ...starts.filter((time) => time <= horizon));
    return new Axis(present, first - MARGIN * length, Math.max(last + MARGIN * length, newest + HEADROOM * length));
  }

  static around(focus: number, length: number, present: number): Axis {
    return new Axis(present, focus - 0.8 * length, focus + 0.2 * length);
  }

  timeAt(steps: number): number {
    return this.present + steps * this.step;
  }

  stepsTo(time: number): number {
    return Math.round((time - this.present) / this.step);
  }

  /** How far along it is, from 0 to 1. */
  share(time: number): number {
    return Math.min(1, Math.max(0, (time - this.from) / (this.to - this.from)));
  }

  /** Round times in UTC, as many as have room for their labels in `width` pixels. */
  ticks(width: number): { time: number; label: string }[] {
    const least = ((this.to - this.from) * TICK_PIXELS) / Math.max(width, TICK_PIXELS);
    const length = TICK_LENGTHS.find((candidate) => candidate >= least);
    const months = TICK_MONTHS.find((count) => (count * YEAR) / 12 >= least) ?? 120_000;
    const firstMonth = Math.floor((yearOf(this.from) * 12 + new Date(this.from).getUTCMonth()) / months);
    const timeOf = (index: number): number =>
      length
        ? (Math.floor(this.from / length) + index) * length
        : new Date(0).setUTCFullYear(0, (firstMonth + index) * months);
    const labelOf = (time: number): string => {
      if (length) return time % DAY === 0 ? dayInYear(time) : isoOf(time).slice(11, 16);
      return months < 12 ? `${monthOf(time)} ${yearOf(time)}` : String(yearOf(time));
    };
    return Array.from({ length: Math.ceil(width / TICK_PIXELS) + 2 }, (_, index) => timeOf(index))
      .filter((time) => time > this.from && time < this.to - 0.75 * least)
      .map((time) => ({ time, label: labelOf(time) }));
  }
}
