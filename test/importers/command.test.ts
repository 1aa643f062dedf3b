import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { objectsOf, open } from "../support/open.js";
import { fileWith, jsonLines } from "./files.js";

const script = {
  "Edda lives in Marrow.": "Edda | located in | Marrow",
  "Edda moved to Vell.": "Edda | located in | Vell",
};

test("a bad line is reported, the others go in, and a second run adds nothing", async () => {
  const { run, scope } = await commandLine(script);
  const file = fileWith(
    "notes.jsonl",
    `${jsonLines({ text: "Edda moved to Vell.", eventTime: "2025-09-01" })}{"text":\n${jsonLines(
      { text: "Edda lives in Marrow.", eventTime: "2025-03-01" },
      { text: "Edda lives in Marrow.", scope: `${scope}-other` },
    )}`,
  );
  const first = await run("import", file);
  expect(first.exitCode).toBe(1);
  expect(first.stderr).toContain("notes.jsonl:2: It is not valid JSON");
  expect(first.stdout).toMatch(/^3 notes added, with 3 claims/);

  const second = await run("import", file, "--json");
  expect(JSON.parse(second.stdout)).toMatchObject({ read: 0, duplicate: 3, refused: 1, problems: [{ line: 2 }] });
  const factline = await open();
  expect(objectsOf(await factline.scope(scope).history())).toEqual(["Marrow", "Vell"]);
  expect(objectsOf(await factline.scope(`${scope}-other`).current())).toEqual(["Marrow"]);
});
