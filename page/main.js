import { listScopes } from "./api.js";
import { element, fill, find, latestOnly } from "./dom.js";
import { answerQuestions, clearAnswer } from "./question.js";
import { showReview } from "./review.js";
import { Timeline } from "./timeline.js";

const [picker, subject, problem] = [find("select", "scope"), find("input", "subject"), find("p", "problem")];
const report = (/** @type {string} */ message) => fill(problem, message);
const timeline = new Timeline(report);
const run = latestOnly(picker, report);

/** The scope and the subject are in the address, so that a view can be linked to and the Back button works. */
function load() {
  const address = new URLSearchParams(location.search);
  return run(async (signal) => {
    report("");
    const scopes = await listScopes(signal);
    const scope = address.get("scope") ?? scopes[0];
    if (scope === undefined) return report("Nothing has been remembered yet. Try `factline remember`, then refresh.");
    const choices = [...new Set([...scopes, scope])];
    fill(picker, ...choices.map((id) => element("option", { value: id, selected: id === scope }, id)));
    subject.value = address.get("subject") ?? "";
    document.title = `${scope} · factline`;
    clearAnswer();
    timeline.open(scope, subject.value || undefined);
    showReview(scope, () => timeline.open(scope, address.get("subject") ?? undefined));
  });
}

/** @param {Record<string, string>} address */
function go(address) {
  history.pushState(null, "", `?${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`);
  load();
}

picker.addEventListener("change", () => go({ scope: picker.value }));
find("form", "filter").addEventListener("submit", (event) => {
  event.preventDefault();
  go({ scope: picker.value, subject: subject.value.trim() });
});
find("button", "refresh").addEventListener("click", load);
window.addEventListener("popstate", load);
answerQuestions(timeline);
load();
