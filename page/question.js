/** @import { Timeline } from "./timeline.js" */
import { call } from "./api.js";
import { element, fill, find, hint, latestOnly, list } from "./dom.js";
import { factText, periodText, timeText } from "./words.js";

const panel = find("div", "answer");
const run = latestOnly(panel);

export function clearAnswer() {
  run(() => fill(panel, hint("It answers for the times that the sliders show.")));
}

/** @param {Timeline} timeline */
export function answerQuestions(timeline) {
  find("form", "ask").addEventListener("submit", (event) => {
    event.preventDefault();
    const input = { question: find("input", "question").value, ...timeline.times };
    run(async (signal) => {
      fill(panel, hint("Reading the question…"));
      const { answer, facts, notes } = await call(timeline.view.scope, "ask", input, signal);
      const grounds = [
        ...facts.map((fact) => [factText(fact), hint(periodText(fact))]),
        ...notes.flatMap(({ text, eventTime }) =>
          text ? [[element("blockquote", {}, text), hint(timeText(eventTime))]] : [],
        ),
      ];
      fill(panel, element("p", { className: "answer" }, answer), list(grounds));
    });
  });
}
