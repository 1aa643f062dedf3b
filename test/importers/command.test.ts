import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { newScope, objectsOf, open } from "../support/open.js";
import { chatGptConversation, fileWith, jsonLines, zipOf } from "./files.js";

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

test("one command stores an export's zip, masks its secrets and has it read", async () => {
  const { run, scope } = await commandLine(script);
  const chat = chatGptConversation("a", [
    ["Edda moved to Vell.", 1741910400],
    ["The password is hunter2hunter2.", null],
  ]);
  const zip = fileWith("export.zip", zipOf({ "conversations.json": JSON.stringify([chat]), "chat.html": "" }));
  const { stdout, stderr } = await run("import", zip);
  expect(stdout).toMatch(/^2 notes added, with 1 claim/);
  expect(stderr).toMatch(/chat\.html.*Storing.*Embedding.*Reading/s);
  expect(JSON.stringify(await (await open()).scope(scope).notes())).toMatch(/^(?!.*hunter2).*The password is/);
});

test("typed claims need no Ollama, and take their scope, rank and date order from flags", async () => {
  const { json, ollama } = await commandLine({}, { FACTLINE_SCOPE: "" });
  const scope = newScope();
  const file = fileWith("plans.csv", `Account;Name;Plan;Source;Date\n${scope};Garrow;Plus;Billing;03/04/2025\n`);
  const flags = "--scope-column account --column subject=name --column object=plan --predicate subscribes_to";
  await json("import", file, ...flags.split(" "), "--rank", "billing=system_of_record", "--date-order", "dmy");
  expect((await (await open()).scope(scope).current()).facts).toMatchObject([
    { object: "Plus", source: "system_of_record", validFrom: "2025-04-03T00:00:00.000Z" },
  ]);
  expect(ollama.requests).toEqual([]);
});

test("a dry run shows how a file is understood, with no server and no scope", async () => {
  const { run, ollama } = await commandLine({}, { NEO4J_URI: "", FACTLINE_SCOPE: "" });
  const file = fileWith("notes.csv", "When,Note,Mood\n14 March 2025,\u001b[2JEdda moved to Vell.,glad\n");
  const { stdout, exitCode } = await run("import", file, "--dry-run");
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/text comes from "Note".*"Mood" is left out.*2025-03-14 .*Edda moved.*Nothing was written/s);
  expect(stdout).not.toContain("\u001b");
  expect(ollama.requests).toEqual([]);
});
