import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";

test("relationship, query and ask show their answers and what they rest on", async () => {
  const note = "Edda's brother Joss works at Eskil.";
  const { run } = await commandLine({
    [note]: "Edda | kin | Joss # brother ; Joss | works at | Eskil",
    "? Where does Edda's brother work?": "get Edda | kin # brother | works at",
  });
  await run("remember", note, "--note-id", "call");

  expect((await run("relationship", "Edda", "Joss")).stdout).toMatch(/brother +Edda sibling_of Joss/);
  expect((await run("query", "Eskil", "~works_at", "sibling")).stdout).toMatch(/^Edda +Joss works_at Eskil/m);
  const { stdout } = await run("ask", "Where does Edda's brother work?");
  expect(stdout).toMatch(/^Eskil\. .*\[call\]/);
  expect(stdout).toContain("get Edda | kin # brother | works at");
  expect(stdout).toContain(note);
});
