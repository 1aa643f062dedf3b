/** @import { Fact, History } from "../src/index.js" */
import { call } from "./api.js";
import { Axis, DAY } from "./axis.js";
import { Chart } from "./chart.js";
import { showDetails, showNoDetails } from "./details.js";
import { find, latestOnly } from "./dom.js";
import { AsOfSlider, KnownAtSlider } from "./sliders.js";
import { factText } from "./words.js";

/** @typedef {{ scope: string, asOf: number, knownAt: string | undefined }} View */

const PAGE = 500;
/** A slider that is being dragged asks the server nothing until it has rested this long. */
const REST_MS = 80;

/** Keeps the chart and the details in step with the scope, the subject and the two sliders. */
export class Timeline {
  #chart = new Chart((fact) => this.#select(fact));
  #asOf = new AsOfSlider(() => this.#slide());
  #knownAt = new KnownAtSlider(() => this.#slide());
  #span = find("select", "span");
  #axis = new Axis(0, DAY);
  #scope = "";
  /** @type {string | undefined} */
  #subject;
  #pages = 1;
  /** @type {History | undefined} */
  #latest;
  /** @type {{ knownAt: string | undefined, facts: Fact[] } | undefined} */
  #drawn;
  /** @type {Fact | undefined} */
  #selected;
  #run;

  /** @param {(message: string) => void} onFailure */
  constructor(onFailure) {
    this.#run = latestOnly(find("section", "timeline"), onFailure);
    this.#span.addEventListener("change", () => this.#run((signal) => this.#layOut(signal)));
    find("button", "more").addEventListener("click", () => {
      this.#pages++;
      this.#run((signal) => this.#load(signal));
    });
  }

  /** @returns {View} */
  get view() {
    return { scope: this.#scope, asOf: this.#asOf.value, knownAt: this.#knownAt.value };
  }

  /** The times that the user has chosen, as the server takes them. */
  get times() {
    const { asOf, knownAt } = this.view;
    return { asOf: this.#asOf.isNow && knownAt === undefined ? undefined : new Date(asOf), knownAt };
  }

  /**
   * @param {string} scope
   * @param {string | undefined} subject
   */
  open(scope, subject) {
    this.#scope = scope;
    this.#subject = subject;
    this.#pages = 1;
    this.#latest = this.#selected = undefined;
    this.#asOf.reset();
    this.#chart.draw(this.#axis, [], []);
    this.#chart.select(undefined);
    showNoDetails();
    return this.#run(async (signal) => {
      this.#knownAt.reset((await call(scope, "changes", {}, signal)).times);
      await this.#load(signal);
    });
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    this.#latest = await this.#history(undefined, signal);
    const { facts, cursor } = this.#latest;
    const none = this.#subject ? `Nothing is known about "${this.#subject}".` : "This scope has no facts yet.";
    const partial = cursor ? `These are the oldest ${facts.length} periods. Name a subject to see fewer.` : "";
    find("p", "notice").textContent = facts.length === 0 ? none : partial;
    find("button", "more").hidden = !cursor;
    await this.#layOut(signal);
  }

  /** @param {AbortSignal} signal */
  #layOut(signal) {
    const most = Number(this.#span.value) * DAY;
    this.#axis = Axis.over(this.#latest?.facts ?? [], { now: Date.now(), focus: this.#asOf.value, most });
    this.#drawn = undefined;
    return this.#update(signal);
  }

  #slide() {
    if (!this.#latest) return;
    this.#point();
    this.#run(async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      signal.throwIfAborted();
      await this.#update(signal);
    });
  }

  /** @param {AbortSignal} signal */
  async #update(signal) {
    const { knownAt } = this.view;
    const latest = this.#latest?.facts ?? [];
    if (!this.#drawn || this.#drawn.knownAt !== knownAt) {
      this.#drawn = { knownAt, facts: knownAt ? (await this.#history(knownAt, signal)).facts : latest };
      this.#chart.draw(this.#axis, this.#drawn.facts, latest);
    }
    this.#point();
    if (this.#selected) this.#select(this.#selected);
    const { challengers } = await call(this.#scope, "current", { ...this.times, subject: this.#subject }, signal);
    this.#chart.flag(challengers);
  }

  #point() {
    this.#asOf.show(this.#axis);
    this.#chart.point(this.#axis, this.#asOf.value);
  }

  /** @param {Fact} fact */
  #select(fact) {
    this.#selected = fact;
    this.#chart.select(fact.id);
    const version = this.#drawn?.facts.find(({ id }) => id === fact.id);
    if (version) showDetails(this.view, version);
    else showNoDetails(`The memory did not hold "${factText(fact)}" for this period then.`);
  }

  /**
   * @param {string | undefined} knownAt
   * @param {AbortSignal} signal
   * @returns {Promise<History>}
   */
  async #history(knownAt, signal) {
    const query = { subject: this.#subject, knownAt, limit: PAGE };
    let { facts, cursor } = await call(this.#scope, "history", query, signal);
    for (let page = 1; page < this.#pages && cursor; page++) {
      const next = await call(this.#scope, "history", { ...query, cursor }, signal);
      [facts, cursor] = [[...facts, ...next.facts], next.cursor];
    }
    return { facts, cursor };
  }
}
