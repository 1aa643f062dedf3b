import { expect, test } from "vitest";
import { questionTimeOf } from "../../src/recall/question-time.js";
import { dayOf, NEVER } from "../../src/timeline/index.js";

const NOW = Date.parse("2025-07-15T12:00Z");

test.each([
  "Where did Edda live?",
  "What was our plan?",
  "Who managed Sabeth?",
  "Where has Edda lived?",
  "Which bank did we use to have?",
  "Who is Edda's former employer?",
  "What is it that we originally chose?",
  "database before the migration",
  "Edda's old address",
])("%s is about the past", (question) => {
  expect(questionTimeOf(question, NOW)).toEqual({ historical: true, period: null });
});

test.each([
  "Edda home",
  "Where is Acme based?",
  "Which tool is used to deploy?",
  "Where was Edda born?",
  "Where is Edda originally from?",
  "What did we settle on, and what is it now?",
  "Is my sister's birthday before or after my trip?",
  "How long have I lived here?",
  "How old is Edda?",
  "May I use Windows 2000?",
  "Which database does Quillon use for its table of 2020 rows?",
  "Is the importer used by 1500 people?",
])("%s is about the present", (question) => {
  expect(questionTimeOf(question, NOW)).toEqual({ historical: false, period: null });
});

test.each([
  ["Where did Edda live in June?", "2025-06-01", "2025-07-01", true],
  ["Where was I in August?", "2024-08-01", "2024-09-01", true],
  ["Where am I in August?", "2025-08-01", "2025-09-01", false],
  ["Where did Edda live in 2021 exactly?", "2021-01-01", "2022-01-01", true],
  ["In 2021 Edda lived where?", "2021-01-01", "2022-01-01", true],
  ["plan in 2023", "2023-01-01", "2024-01-01", true],
  ["Who was on call on 3 May 2024?", "2024-05-03", "2024-05-04", true],
  ["Who was on call on May 3rd, 2024?", "2024-05-03", "2024-05-04", true],
  ["status as of 2024-02-29", "2024-02-29", "2024-03-01", true],
  ["status in 2024-02", "2024-02-01", "2024-03-01", true],
  ["What happened last week?", "2025-07-07", "2025-07-14", true],
  ["Where did we go last summer?", "2024-06-01", "2024-09-01", true],
  ["Where did she work from Dec 1841 to Sep 1852?", "1841-12-01", "1852-10-01", true],
  ["Where did she work before 2020?", "0001-01-01", "2020-01-01", true],
  ["What has changed since March?", "2025-03-01", null, true],
])("%s names a period", (question, from, to, isPast) => {
  const { period, historical } = questionTimeOf(question, NOW);
  expect([dayOf(period.from), period.to === NEVER ? null : dayOf(period.to), historical]).toEqual([from, to, isPast]);
});
