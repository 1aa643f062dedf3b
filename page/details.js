/** @import { Challenger, Citation, Fact, TracedFact } from "../src/index.js" */
/** @import { Child } from "./dom.js" */
/** @import { View } from "./timeline.js" */
import { call } from "./api.js";
import { element, fill, find, hint, latestOnly, list } from "./dom.js";
import { challenges, endOf, startOf } from "./slots.js";
import { factText, periodText, spaced, timeText } from "./words.js";

const panel = find("aside", "details");
const run = latestOnly(panel);

/** @param {string} why */
export function showNoDetails(why = "Choose a bar to see its note, what it replaced and what challenges it.") {
  return run(() => fill(panel, hint(why)));
}

/**
 * @param {View} view
 * @param {Fact} fact
 */
export function showDetails({ scope, asOf, knownAt }, fact) {
  // Challengers come and go within a bar. Off the bar, its last instant has the most of them.
  const last = Math.max(startOf(fact), Math.min(endOf(fact) - 1, Date.now()));
  const when = { asOf: new Date(startOf(fact) <= asOf && asOf < endOf(fact) ? asOf : last), knownAt };
  const slot = { ...when, predicate: fact.predicate, topic: fact.topic ?? undefined };

  return run(async (signal) => {
    const [own, around] = await Promise.all([
      call(scope, "trace", { ...slot, subject: fact.subject }, signal),
      call(scope, "current", { ...when, subject: fact.subject }, signal),
    ]);
    const isIt = (/** @type {Fact} */ { id }) => id === fact.id;
    // A name does not find a namesake that has a key of its own.
    const traced = own.facts.find(isIt) ?? (await call(scope, "trace", slot, signal)).facts.find(isIt);
    if (!traced) return fill(panel, hint("The memory has changed since this bar was drawn. Refresh to see how."));
    const rivals = own.status === "conflict" ? own.facts.filter((other) => !isIt(other)) : [];
    const challengers = around.challengers.filter((claim) => challenges(claim, traced));
    fill(panel, ...describe(traced, rivals, challengers));
  });
}

/**
 * @param {TracedFact} fact
 * @param {Fact[]} rivals
 * @param {Challenger[]} challengers
 */
function describe(fact, rivals, challengers) {
  const { note, method } = fact;
  const rest = note.sentence !== null && note.text !== note.sentence && note.text;
  return [
    element("h2", {}, factText(fact)),
    hint(element("span", { className: `tag ${fact.status}` }, fact.status), periodText(fact)),
    element("h3", {}, "Note"),
    ...quote(note),
    rest && element("details", {}, element("summary", {}, "The whole note"), element("blockquote", {}, rest)),
    hint(`Recorded ${timeText(note.recordedAt)}. `, method !== "supplied" && `Read by ${method}. `),
    hint(`Confidence ${Math.round(fact.confidence * 100)}% · note `, element("code", {}, note.noteId)),
    ...section("Replaced", fact.replaced.map(period)),
    ...section("In conflict with", rivals.map(period)),
    ...section("Challengers", challengers.map(challenger)),
    ...section("Also said in", fact.corroboration.map(quote)),
  ];
}

/**
 * @param {string} title
 * @param {Child[][]} items
 */
const section = (title, items) => (items.length > 0 ? [element("h3", {}, title), list(items)] : []);

/** @param {Fact} fact */
const period = (fact) => [element("b", {}, fact.object), hint(periodText(fact))];

/** @param {Challenger} claim */
function challenger(claim) {
  const prefix = { holds: "", ended: "No longer: ", never: "Never: " }[claim.stance];
  return [element("b", {}, prefix, factText(claim)), hint(`Set aside ${periodText(claim)}: ${claim.reason}.`)];
}

/** @param {Citation} citation */
function quote({ text, sentence, source, origin, speaker, eventTime }) {
  const said = sentence ?? text;
  return [
    said === null ? hint("A typed claim, with no text.") : element("blockquote", {}, said),
    hint([speaker, origin, spaced(source), timeText(eventTime)].filter(Boolean).join(" · ")),
  ];
}
