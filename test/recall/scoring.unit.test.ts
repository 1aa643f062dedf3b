import { expect, test } from "vitest";
import { isRight } from "../../bench/answers/scoring.js";

test.each([
  ["You have 4, as of 2023-05-27 [n1].", "four", true],
  ["You had 3, and now 4.", "four", false],
  ["In the 5K it was 27:45.", "27 minutes and 45 seconds", true],
  ["$400000", "$400,000", true],
  ["At 6 pm.", "6:00 pm", true],
  ["It is in the closet, on a shoe rack.", "in a shoe rack in my closet", true],
  ["Vell, or else Marrow.", "Vell", false],
  ["I do not know.", "No.", false],
  ["Yes, you do.", "Yes. (You have a road bike too.)", true],
])("the reply %s to the answer %s is right: %s", (reply, answer, right) => {
  const question = { id: "", question: "What about the 5K?", answers: [answer], outdated: ["Marrow"] };
  expect(isRight(reply, question)).toBe(right);
});
