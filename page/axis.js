/** @import { Fact } from "../src/index.js" */
import { endOf, startOf } from "./slots.js";
import { isTimeless } from "./words.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const MONTH = 30.44 * DAY;
const MOST_TICKS = 10;
const MARGIN = 0.04;

const TICK_LENGTHS = [
  ...[1, 5, 15, 30].map((count) => count * MINUTE),
  ...[1, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 14].map((count) => count * DAY),
];
const TICK_MONTHS = [1, 3, 6, 12, 24, 60, 120, 300, 600, 1200, 6000, 12_000];

/** The stretch of valid time that is drawn. */
export class Axis {
  /**
   * @param {number} from
   * @param {number} to
   */
  constructor(from, to) {
    /** What one press of an arrow key moves. */
    this.step = [DAY, HOUR, MINUTE].find((unit) => to - from >= 28 * unit) ?? 1000;
    this.from = Math.floor(from / this.step) * this.step;
    this.to = Math.ceil(to / this.step) * this.step;
  }

  /**
   * Covers the facts and the present or, if that is longer than `most`, so much around `focus`.
   * @param {Fact[]} facts
   * @param {{ now: number, focus: number, most: number }} view
   */
  static over(facts, { now, focus, most }) {
    const times = facts
      .flatMap((fact) => [isTimeless(fact) ? now : startOf(fact), endOf(fact)])
      .filter(Number.isFinite);
    const first = times.reduce((a, b) => Math.min(a, b), now - MINUTE);
    const last = times.reduce((a, b) => Math.max(a, b), now);
    if (last - first > most) return new Axis(focus - 0.75 * most, focus + 0.25 * most);
    // The newest bar needs room for its name.
    return new Axis(
      first - MARGIN * (last - first),
      Math.max(last + MARGIN * (last - first), now + (last - first) / 5),
    );
  }

  /**
   * How far along it is, from 0 to 1.
   * @param {number} time
   */
  share(time) {
    return Math.min(1, Math.max(0, (time - this.from) / (this.to - this.from)));
  }

  /** Round times in UTC. */
  ticks() {
    const least = (this.to - this.from) / MOST_TICKS;
    const length = TICK_LENGTHS.find((candidate) => candidate >= least);
    if (length) {
      /** @type {Intl.DateTimeFormatOptions} */
      const format = length < DAY ? { timeStyle: "short" } : { day: "numeric", month: "short" };
      return this.#ticks((index) => (Math.floor(this.from / length) + index) * length, format);
    }
    const months = TICK_MONTHS.find((count) => count * MONTH >= least) ?? 12_000;
    const start = new Date(this.from);
    const first = Math.floor((start.getUTCFullYear() * 12 + start.getUTCMonth()) / months);
    const timeOf = (/** @type {number} */ index) => new Date(0).setUTCFullYear(0, (first + index) * months);
    return this.#ticks(timeOf, months < 12 ? { month: "short", year: "numeric" } : { year: "numeric" });
  }

  /**
   * @param {(index: number) => number} timeOf
   * @param {Intl.DateTimeFormatOptions} format
   */
  #ticks(timeOf, format) {
    const words = new Intl.DateTimeFormat("en-GB", { ...format, timeZone: "UTC" });
    return Array.from({ length: MOST_TICKS + 2 }, (_, index) => timeOf(index))
      .filter((time) => time > this.from && time < this.to)
      .map((time) => ({ time, label: words.format(time) }));
  }
}
