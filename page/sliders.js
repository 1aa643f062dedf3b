/** @import { Axis } from "./axis.js" */
import { DAY } from "./axis.js";
import { find } from "./dom.js";
import { dayText, timeText } from "./words.js";

/** Valid time. It lies along the axis, so its handle sits on the chart's cursor. */
export class AsOfSlider {
  #input = find("input", "as-of");
  /** @type {number | undefined} Undefined until it is moved. */
  #chosen;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.#input.addEventListener("input", () => {
      this.#chosen = this.#input.valueAsNumber;
      onMove();
    });
  }

  get value() {
    return this.#chosen ?? Date.now();
  }

  get isNow() {
    return this.#chosen === undefined;
  }

  reset() {
    this.#chosen = undefined;
  }

  /** @param {Axis} axis */
  show({ from, to, step }) {
    if (this.#chosen !== undefined) this.#chosen = Math.min(to, Math.max(from, this.#chosen));
    Object.assign(this.#input, { min: from, max: to, step, value: this.value });
    label(this.#input, this.#chosen === undefined ? "now" : (step < DAY ? timeText : dayText)(this.#chosen));
  }
}

/** Record time. Writes come in bursts, so it stops at each change and not at equal spans of time. */
export class KnownAtSlider {
  #input = find("input", "known-at");
  /** @type {string[]} */
  #stops = [];

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.#input.addEventListener("input", () => {
      this.#label();
      onMove();
    });
  }

  /** Undefined at the last change, which is what the memory knows now. */
  get value() {
    return this.#stops[this.#input.valueAsNumber];
  }

  /** @param {string[]} changes Oldest first. */
  reset(changes) {
    this.#stops = changes.slice(0, -1);
    Object.assign(this.#input, { max: this.#stops.length, value: this.#stops.length, disabled: changes.length < 2 });
    this.#label();
  }

  #label() {
    label(this.#input, this.value === undefined ? "now" : timeText(this.value));
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 */
function label(input, text) {
  find("output", `${input.id}-text`).value = text;
  input.ariaValueText = text;
}
