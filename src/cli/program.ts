import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { FactlineError } from "../index.js";
import { packageRoot } from "../package-root.js";
import { addAgentCommands } from "./commands/agents.js";
import { addAnswerCommands } from "./commands/answers.js";
import { addBrowserCommands } from "./commands/browser.js";
import { addCorrectCommands } from "./commands/correct.js";
import { addImportCommands } from "./commands/import.js";
import { addLookUpCommands } from "./commands/look-up.js";
import { addQueueCommands } from "./commands/queue.js";
import { addRecallCommands } from "./commands/recall.js";
import { addReviewCommands } from "./commands/review.js";
import { addServeCommands } from "./commands/serve.js";
import { addSetUpCommands } from "./commands/set-up.js";
import { addTokenCommands } from "./commands/token.js";
import { addUpkeepCommands } from "./commands/upkeep.js";
import { addWriteCommands } from "./commands/write.js";
import { Session } from "./session.js";

const { description, version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));

const program = new Command("factline")
  .description(description)
  .version(version)
  .addOption(new Option("-s, --scope <id>", "the user, account or project whose memory it is").env("FACTLINE_SCOPE"))
  .option("--about <name>", 'who the notes are about: the subject of "we", and of a sentence that has none')
  .option(
    "--slot <slot>",
    `declare a slot, by its topic or as JSON: '{"name":"integration","predicate":"uses","values":"many"}' (repeatable)`,
    (slot: string, slots: string[] = []) => [...slots, slot],
  )
  .option("--json", "print JSON, for programs")
  .configureHelp({ showGlobalOptions: true });

const session = new Session(program);
addWriteCommands(program, session);
addImportCommands(program, session);
addLookUpCommands(program, session);
addRecallCommands(program, session);
addAnswerCommands(program, session);
addCorrectCommands(program, session);
addReviewCommands(program, session);
addUpkeepCommands(program, session);
addQueueCommands(program, session);
addServeCommands(program, session);
addTokenCommands(program, session);
addAgentCommands(program, session);
addBrowserCommands(program, session);
addSetUpCommands(program, session);

// A reader such as `head` that has had enough is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

await program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof FactlineError)) throw error;
  session.fail(error);
});
