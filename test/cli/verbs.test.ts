import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { chatReply } from "../support/fake-ollama.js";
import { objectsOf } from "../support/open.js";

const script = {
  "Edda lives in Marrow.": "Edda | located in | Marrow",
  "Edda moved to Vell.": "Edda | located in | Vell",
  "Marit works at Eskil.": "Marit | works at | Eskil",
};

test("notes go in, and current, history and trace show what came of them", async () => {
  const { run, json } = await commandLine(script);
  const first = await run("remember", "Edda moved to Vell.", "--event-time", "2025-09-01", "--note-id", "move");
  expect(first.stdout).toMatch(/accepted +Edda located_in Vell/);
  const late = await run("remember", "Edda lives in Marrow.", "--event-time", "2025-03-01");
  expect(late.stdout).toMatch(/historical +Edda located_in Marrow/);

  expect(objectsOf(await json("current", "Edda", "located_in"))).toEqual(["Vell"]);
  expect(objectsOf(await json("current", "--subject", "Edda", "--as-of", "2025-06-01"))).toEqual(["Marrow"]);
  expect((await run("history", "Edda")).stdout).toMatch(/Marrow +2025-03-01 +2025-09-01 +superseded/);
  expect((await run("trace", "Edda")).stdout).toMatch(
    /move.*"Edda moved to Vell.".*factline-reader.*replaced +Marrow/s,
  );
});

test("assert and related need no Ollama, and drop needs consent", async () => {
  const { run, json, ollama } = await commandLine();
  await json("assert", "Edda", "sibling_of", "Joss");
  expect((await run("related", "Joss", "sibling_of")).stdout).toContain("Edda");
  expect(ollama.requests).toEqual([]);

  expect(await run("drop")).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--yes") });
  expect((await json("status")).facts.current).toBe(1);
  await json("drop", "--yes");
  expect((await json("current")).status).toBe("not_found");
});

test("bad input exits non-zero and names the field", async () => {
  const { run } = await commandLine();
  const unknown = await run("assert", "Edda", "adores", "Joss", "--json");
  expect(unknown.exitCode).toBe(1);
  expect(JSON.parse(unknown.stderr).error).toEqual({
    code: "invalid_input",
    message: expect.stringMatching(/^predicate/),
  });
  const unscoped = await commandLine({}, { FACTLINE_SCOPE: "" });
  expect(await unscoped.run("current")).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--scope") });
});

test("a terminal escape in a name is not passed on", async () => {
  const { run, json } = await commandLine();
  await json("assert", "Edda", "likes", "\u001b[2Jfennel");
  const { stdout } = await run("current");
  expect(stdout).toContain("fennel");
  expect(stdout).not.toContain("\u001b");
});

test("a model that answers prose fails the note and the doctor, and work reads the note later", async () => {
  const { run, json, ollama } = await commandLine(script, { FACTLINE_MODEL: "chatty" });
  ollama.intercept = (route) => (route === "chat" ? chatReply("Sure! Edda has moved.") : undefined);
  expect(await run("remember", "Edda moved to Vell.")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/failed.*"chatty" did not answer in JSON/s),
  });
  expect(await run("doctor")).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/reading +FAILED/) });

  ollama.intercept = () => undefined;
  expect(await json("work")).toMatchObject({ read: 1, failed: 0 });
  expect(objectsOf(await json("current"))).toEqual(["Vell"]);
  expect((await run("doctor")).stdout).toMatch(/reading +ok/);
});
