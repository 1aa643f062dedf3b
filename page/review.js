/** @import { Fact, ReviewItem } from "../src/index.js" */
import { call } from "./api.js";
import { element, fill, find, hint, latestOnly, list } from "./dom.js";
import { factText } from "./words.js";

const SHOWN = 20;

const panel = find("div", "review");
const run = latestOnly(panel);

/**
 * @param {string} scope
 * @param {() => void} onConfirmed
 */
export function showReview(scope, onConfirmed) {
  /** @param {AbortSignal} signal */
  async function load(signal) {
    const { items, total } = await call(scope, "review", { limit: SHOWN }, signal);
    const rest = total > items.length && hint(`And ${total - items.length} more.`);
    fill(panel, items.length > 0 ? list(items.map(row)) : hint("Nothing looks stale or wrong."), rest);
  }

  /** @param {ReviewItem} item */
  function row({ question, reason, facts, alias }) {
    const confirmable = alias ? [] : facts;
    const buttons = confirmable.map((fact) =>
      element(
        "button",
        { title: `Confirm that ${factText(fact)}`, onclick: () => confirm(fact) },
        `Keep ${fact.object}`,
      ),
    );
    return [
      element("div", {}, element("b", {}, question), hint(reason)),
      element("div", { className: "actions" }, ...buttons),
    ];
  }

  /** @param {Fact} fact */
  function confirm({ id }) {
    // The button is about to go, and the focus must not go with it.
    find("h2", "reviewing-title").focus();
    fill(panel, hint("Confirming…"));
    run(async (signal) => {
      await call(scope, "confirm", { factId: id }, signal);
      onConfirmed();
      await load(signal);
    });
  }

  fill(panel);
  run(load);
}
