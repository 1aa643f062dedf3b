import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { commandLine } from "../support/cli.js";
import { chatReply } from "../support/fake-ollama.js";

test("examples/agent.ts runs, and its agent is given each user's present home", async () => {
  const { env, ollama } = await commandLine({
    "I live in Lisbon.": "I | located in | Lisbon",
    "I live in Dundee.": "I | located in | Dundee",
    "I moved to Oslo.": "I | located in | Oslo",
  });
  const replyTo = (messages) =>
    messages.at(-1).content.endsWith("?") ? String(JSON.stringify(messages).match(/located in \w+/g)) : "Noted.";
  ollama.intercept = (route, { messages }) => (route === "chat" ? chatReply(replyTo(messages)) : undefined);

  const { stdout } = await execa(process.execPath, ["--import", "tsx", "examples/agent.ts"], { env, cwd: packageRoot });
  expect(stdout.split("\n").slice(-6)).toEqual([
    "Hesper: Which city do I live in?",
    "  agent: located in Dundee",
    "Edda: Which city do I live in?",
    "  agent: located in Oslo",
    "",
    "Edda's homes: Lisbon (superseded), Oslo (current)",
  ]);
});
