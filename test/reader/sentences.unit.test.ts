import fc from "fast-check";
import { expect, test } from "vitest";
import { episodeTexts, splitSentences } from "../../src/english/sentences.js";
import { passagesOf } from "../../src/reader/passage.js";
import { SEED } from "../support/claims.js";

const ownWords = (note: string) =>
  passagesOf(episodeTexts(note)).flatMap(({ sentences }) => sentences.map(({ text }) => text));

test.each([
  ["> I live in Skerrow.\nGood for you!", ["Good for you!"]],
  ["> I live in\r\n> Skerrow.\r\n\r\nI do not.", ["I do not."]],
  ['See:\n```js\nconst note = "Jory lives in Skerrow.";\n```\nIt fails.', ["See:", "It fails."]],
  ["- Run it:\n  ~~~\n  Jory lives here.\n  ~~~", ["- Run it:"]],
  ["It broke.\n2025-03-01 10:00:02 ERROR Jory moved to Vell", ["It broke."]],
  [
    "Tamsin moved to Port\nAverill with both cats. So did I.",
    ["Tamsin moved to Port\nAverill with both cats.", "So did I."],
  ],
  ["- Tamsin moved to Port\n  Averill.\n- Jory stayed", ["- Tamsin moved to Port\n  Averill.", "- Jory stayed"]],
  ["Name: Ada\nCity: Vell", ["Name: Ada", "City: Vell"]],
  ["1. Ada left.\n2. Dr. Ode came.", ["1. Ada left.", "2. Dr. Ode came."]],
  ["    I live in Vell.", ["I live in Vell."]],
  [
    "Open https://x.test/d/ops?orgId=7&from=now-6h now. Then stop.",
    ["Open https://x.test/d/ops?orgId=7&from=now-6h now.", "Then stop."],
  ],
])("the speaker's own words in %j", (note, sentences) => expect(ownWords(note)).toEqual(sentences));

test("a code fence that runs over several episodes is code in all of them", () => {
  const note = `Look.\n\`\`\`\n${"Jory lives in Skerrow.\n".repeat(150)}\`\`\`\nI live in Vell.`;
  expect(episodeTexts(note).length).toBeGreaterThan(3);
  expect(ownWords(note)).toEqual(["Look.", "I live in Vell."]);
});

test("sentences are exact stretches of the note, in order, and leave out only white space", () => {
  const piece = fc.constantFrom(
    ...[
      "Ada",
      "left",
      ". ",
      "?",
      " ",
      "\n",
      "\r\n",
      "\r",
      "\n\n",
      "> ",
      "- ",
      "## ",
      "```",
      "😀",
      "北京。",
      "x".repeat(700),
    ],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      const note = `Hi${pieces.join("")}`;
      const sentences = splitSentences(note);
      for (const { start, end, text } of sentences) expect(note.slice(start, end)).toBe(text);
      expect(
        sentences
          .map(({ text }) => text)
          .join("")
          .replace(/\s/g, ""),
      ).toBe(note.replace(/\s/g, ""));
      expect(episodeTexts(note).join("")).toBe(note);
    }),
    { seed: SEED, numRuns: 300 },
  );
});
