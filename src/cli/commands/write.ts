import { text as readAll } from "node:stream/consumers";
import { type Command, InvalidArgumentError } from "commander";
import { type Assertion, type NoteInput, PREDICATE_NAMES, type Receipt, SOURCES } from "../../index.js";
import { keyed } from "../keyed.js";
import { json, type KeyOptions, repeated, withKeys } from "../options.js";
import { renderReceipt } from "../render.js";
import type { ModelNeed, Session } from "../session.js";

type Entities = NonNullable<NoteInput["entities"]>;

export function addWriteCommands(program: Command, session: Session): void {
  const report = (receipt: Receipt): void => {
    session.print(receipt, renderReceipt);
    if (receipt.state === "failed") process.exitCode = 1;
  };

  withNoteOptions(program.command("remember"))
    .description("store a note and read its facts")
    .argument("<text>", "the note, or - to take it from standard input")
    .option("--speaker <name>", 'who "I" is in it')
    .option("--conversation <id>", "pronouns resolve against this conversation's earlier notes")
    .option("--entity <name=key>", "who a name in it is, where several have that name (repeatable)", addEntity)
    .option("--metadata <json>", "an object of your own, by which recall and notes can filter", json)
    .option("--replaces <id>", "a fact or a note that no longer holds from this one on (repeatable)", repeated)
    .option("--redact", "mask keys, tokens and passwords first")
    .option("--no-extract", "store it and read no facts from it")
    .option("--no-wait", "return once it is stored, and leave the reading to `factline work`")
    .action(async (given: string, { entity: entities, ...note }: Omit<NoteInput, "text"> & { entity?: Entities }) => {
      const text = given === "-" ? await readAll(process.stdin) : given;
      const models: ModelNeed[] = note.extract ? ["reader", "embeddings"] : ["embeddings"];
      report(
        await session.withMemory(note.wait ? models : [], (memory) =>
          memory.remember({ ...note, text, entities }, session),
        ),
      );
    });

  withKeys(withNoteOptions(program.command("assert")))
    .description("write one typed claim, with no model")
    .argument("<subject>")
    .argument("<predicate>", PREDICATE_NAMES.join(", "))
    .argument("[object]", "an ending may leave it out")
    .option("--topic <topic>", "the slot, for predicates that have one value per topic")
    .option("--stance <stance>", "holds (default), ended or never")
    .option("--valid-from <time>", "when it began (default: the event time)")
    .option("--valid-to <time>", "the first instant at which it no longer holds")
    .option("--precision <unit>", "how exact --valid-from is: day, week, month or year")
    .option("--ongoing", "it has held from --valid-from until it was said")
    .option("--alongside", "it holds beside the slot's other values")
    .option("--object-kind <kind>", "for has_attribute: value (default) or entity")
    .option("--confidence <number>", "from 0 to 1", Number)
    .action(
      async (subject: string, predicate: Assertion["predicate"], object: string | undefined, options: KeyOptions) => {
        const { subjectKey, objectKey, ...rest } = options;
        const claim = { subject: keyed(subject, subjectKey), predicate, object: keyed(object, objectKey), ...rest };
        report(await session.withMemory([], (memory) => memory.assert(claim, session)));
      },
    );
}

function withNoteOptions(command: Command): Command {
  return command
    .option("--event-time <time>", "when it was said (default: now)")
    .option("--source <source>", SOURCES.join(", "))
    .option("--origin <text>", 'where it came from: "billing export"')
    .option("--note-id <id>", "the same id again is a no-op or, with new content, an edit");
}

function addEntity(given: string, entities: Entities = []): Entities {
  const [, name, key] = /^(.+?)=(.+)$/s.exec(given) ?? [];
  if (!name || !key) throw new InvalidArgumentError('It must be a name and a key, as in "John Smith=crm-17".');
  return [...entities, { name, key }];
}
