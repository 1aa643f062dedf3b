/** @import { Challenger, Fact } from "../src/index.js" */
/** @import { Axis } from "./axis.js" */
import { element, fill, find } from "./dom.js";
import { challenges, endOf, lanesOf, slotOf, startOf } from "./slots.js";
import { factText, periodText, spaced } from "./words.js";

/** Each slot as a row of bars. The bars are one tab stop, and the arrow keys move among them. */
export class Chart {
  #root = find("div", "chart");
  /** @type {Map<HTMLElement, Fact>} */
  #bars = new Map();
  /** @type {string | undefined} */
  #selected;

  /** @param {(fact: Fact) => void} onSelect */
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.#root.addEventListener("keydown", (event) => this.#move(event));
    this.#root.addEventListener("focusin", ({ target }) => this.#putTabStopOn(target));
  }

  /**
   * @param {Axis} axis
   * @param {Fact[]} facts
   * @param {Fact[]} latest Their slots get a row too, so that the rows stay in place while `knownAt` moves.
   */
  draw(axis, facts, latest) {
    const hadFocus = this.#root.contains(document.activeElement);
    const own = Map.groupBy(facts, slotOf);
    const slots = [...new Map([...facts, ...latest].map((fact) => [slotOf(fact), fact])).values()];
    slots.sort((a, b) => slotOf(a).localeCompare(slotOf(b)));
    this.#bars.clear();
    const groups = [...Map.groupBy(slots, ({ subject }) => subject)].map(([subject, rows]) =>
      element(
        "section",
        {},
        element("h3", { title: subject }, subject),
        ...rows.map((slot) => this.#row(axis, slot, own.get(slotOf(slot)) ?? [])),
      ),
    );
    const ticks = axis.ticks();
    const place = (/** @type {number} */ time, label = "") => placed(element("span", {}, label), axis.share(time));
    const grid = element("div", { className: "grid" }, ...ticks.map(({ time }) => place(time)));
    fill(find("div", "axis"), ...ticks.map(({ time, label }) => place(time, label)));
    fill(this.#root, grid, ...groups, element("div", { className: "cursor" }));
    this.select(this.#selected);
    if (hadFocus) [...this.#bars.keys()].find((bar) => bar.tabIndex === 0)?.focus();
  }

  /**
   * @param {Axis} axis
   * @param {number} asOf
   */
  point(axis, asOf) {
    this.#root.style.setProperty("--as-of", String(axis.share(asOf)));
    for (const [bar, fact] of this.#bars) {
      bar.classList.toggle("ahead", asOf < startOf(fact));
      bar.classList.toggle("holds", startOf(fact) <= asOf && asOf < endOf(fact));
      bar.classList.toggle("over", endOf(fact) <= asOf);
    }
  }

  /** @param {Challenger[]} challengers Those at `asOf`. */
  flag(challengers) {
    for (const [bar, fact] of this.#bars) {
      const isChallenged = bar.classList.contains("holds") && challengers.some((claim) => challenges(claim, fact));
      fill(bar, isChallenged && element("span", { className: "flag" }, "!"), fact.object);
      bar.ariaDescription = isChallenged ? "challenged" : null;
    }
  }

  /** @param {string | undefined} id */
  select(id) {
    this.#selected = id;
    for (const [bar, fact] of this.#bars) bar.ariaPressed = String(fact.id === id);
    const bars = [...this.#bars.keys()];
    this.#putTabStopOn(bars.find((bar) => bar.ariaPressed === "true") ?? bars[0]);
  }

  /**
   * @param {Axis} axis
   * @param {Fact} slot
   * @param {Fact[]} facts
   */
  #row(axis, { predicate, topic }, facts) {
    const inView = facts.filter((fact) => endOf(fact) > axis.from && startOf(fact) < axis.to);
    const lanes = lanesOf(inView).map((lane) =>
      element("div", { className: "lane" }, ...lane.map((fact) => this.#bar(axis, fact))),
    );
    const label = element(
      "span",
      { className: "slot", title: topic ?? "" },
      spaced(predicate),
      topic && element("i", {}, topic),
    );
    return element("div", { className: "line" }, label, element("div", { className: "track" }, ...lanes));
  }

  /**
   * @param {Axis} axis
   * @param {Fact} fact
   */
  #bar(axis, fact) {
    const words = `${factText(fact)}, ${periodText(fact)}`;
    const properties = { className: "bar", title: words, ariaLabel: words, onclick: () => this.onSelect(fact) };
    const bar = element("button", properties, fact.object);
    bar.classList.toggle("open-start", startOf(fact) < axis.from);
    bar.classList.toggle("open-end", endOf(fact) > axis.to);
    bar.style.setProperty("--length", String(axis.share(endOf(fact)) - axis.share(startOf(fact))));
    this.#bars.set(bar, fact);
    return placed(bar, axis.share(startOf(fact)));
  }

  /** @param {unknown} target */
  #putTabStopOn(target) {
    for (const bar of this.#bars.keys()) bar.tabIndex = bar === target ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const bar = /** @type {HTMLElement} */ (event.target);
    const [bars, lanes] = [[...this.#bars.keys()], [...this.#root.querySelectorAll(".lane")]];
    const inLane = (/** @type {number} */ offset) => {
      const lane = lanes[lanes.findIndex((candidate) => candidate.contains(bar)) + offset];
      const own = bars.filter((other) => other.parentElement === lane);
      return own.findLast((other) => other.offsetLeft <= bar.offsetLeft + bar.offsetWidth / 2) ?? own[0];
    };
    /** @type {Record<string, () => HTMLElement | undefined>} */
    const targets = {
      ArrowLeft: () => bars[bars.indexOf(bar) - 1],
      ArrowRight: () => bars[bars.indexOf(bar) + 1],
      ArrowUp: () => inLane(-1),
      ArrowDown: () => inLane(1),
      Home: () => bars[0],
      End: () => bars.at(-1),
    };
    const target = targets[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    target()?.focus();
  }
}

/**
 * @param {HTMLElement} item
 * @param {number} share
 */
function placed(item, share) {
  item.style.setProperty("--at", String(share));
  return item;
}
