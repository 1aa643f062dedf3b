import type { Command } from "commander";
import type { AliasChange, AliasEntry, Erasure, Fact, RetractInput, Retraction } from "../../index.js";
import { withKey } from "../../timeline/index.js";
import { confirm } from "../confirm.js";
import { keyed } from "../keyed.js";
import { claimInWords, counted, renderFacts } from "../render.js";
import type { Session } from "../session.js";
import { lines, printable, shortTime, table } from "../table.js";

const LISTED = 20;

interface EraseOptions {
  noteId?: string;
  entity?: string;
  key?: string;
  dryRun?: boolean;
  yes?: boolean;
}

interface AliasOptions {
  topic?: boolean;
  fromKey?: string;
  toKey?: string;
  dryRun?: boolean;
}

export function addCorrectCommands(program: Command, session: Session): void {
  program
    .command("retract")
    .description("take back a note, a claim or a fact that was wrong; --known-at still shows it")
    .argument("[note-id]")
    .option("--note-id <id>", "the same as the argument")
    .option("--claim-id <id>", "one claim")
    .option("--fact-id <id>", "every claim that supports a fact")
    .option("--dry-run", "show what would be retracted, and change nothing")
    .option("-y, --yes", "do not ask")
    .action(async (noteId: string | undefined, { yes, ...rest }: RetractInput & { yes?: boolean }) => {
      const target = { noteId, ...rest };
      const retraction = await session.withMemory([], async (memory) => {
        if (!target.dryRun && !yes) {
          const preview = await memory.retract({ ...target, dryRun: true }, session);
          await confirm(`${renderRetraction(preview, true)}\nRetract?`);
        }
        return memory.retract(target, session);
      });
      session.print(retraction, () => renderRetraction(retraction, target.dryRun));
    });

  program
    .command("erase")
    .description("delete a note or an entity for good, from the past too")
    .argument("[note-id]")
    .option("--note-id <id>", "the same as the argument")
    .option("--entity <name>", "an entity, with its other names and every text that names it")
    .option("--key <key>", "the entity's key, if it was given one")
    .option("--dry-run", "show what would go, and change nothing")
    .option("-y, --yes", "do not ask")
    .action(async (given: string | undefined, { noteId = given, entity, key, dryRun, yes }: EraseOptions) => {
      const target = { noteId, entity: keyed(entity, key) };
      const erasure = await session.withMemory([], async (memory) => {
        if (!dryRun && !yes) {
          const preview = await memory.erase({ ...target, dryRun: true }, session);
          await confirm(`${renderErasure(preview, true)}\nThis cannot be undone. Erase?`);
        }
        return memory.erase({ ...target, dryRun }, session);
      });
      session.print(erasure, () => renderErasure(erasure, dryRun));
    });

  withAliasOptions(program.command("alias"))
    .description("join two names, or two topics, into one timeline")
    .argument("<from>", "the other name")
    .argument("<to>", "the name that answers will use")
    .action(async (from: string, to: string, { topic, fromKey, toKey, dryRun }: AliasOptions) => {
      const names = { from: keyed(from, fromKey), to: keyed(to, toKey), dryRun };
      const change = await session.withMemory([], (memory) => memory.alias({ ...names, kind: kindOf(topic) }, session));
      session.print(change, () => renderAliasChange(change, dryRun ? "would stand for" : "now stands for"));
    });

  withAliasOptions(program.command("unalias"))
    .description("undo an alias")
    .argument("<from>")
    .argument("[to]")
    .action(async (from: string, to: string | undefined, { topic, fromKey, toKey, dryRun }: AliasOptions) => {
      const names = { from: keyed(from, fromKey), to: keyed(to, toKey), dryRun };
      const change = await session.withMemory([], (memory) =>
        memory.unalias({ ...names, kind: kindOf(topic) }, session),
      );
      session.print(change, () =>
        renderAliasChange(change, dryRun ? "would no longer stand for" : "no longer stands for"),
      );
    });

  program
    .command("aliases")
    .description("the aliases in force")
    .action(async () =>
      session.print(await session.withMemory([], (memory) => memory.aliases(session)), renderAliases),
    );
}

function withAliasOptions(command: Command): Command {
  return command
    .option("--topic", "the two are topics, and not entities")
    .option("--from-key <key>", "the first entity's key, if it was given one")
    .option("--to-key <key>", "the second entity's key")
    .option("--dry-run", "show what would change, and change nothing");
}

function kindOf(isTopic: boolean | undefined): AliasChange["kind"] {
  return isTopic ? "topic" : "entity";
}

function renderRetraction({ claims }: Retraction, isPreview: boolean | undefined): string {
  const what = claims.length > 0 ? `${counted(claims.length, "claim")}:` : "it. It has no claims in force.";
  return lines(
    `${isPreview ? "Would retract" : "Retracted"} ${what}`,
    ...claims.map((claim) => `  ${claimInWords(claim)}`),
  );
}

function renderErasure(
  { notes, redacted, claims, namesakes, undecided }: Erasure,
  isPreview: boolean | undefined,
): string {
  const list = (label: string, items: readonly string[]): string | false =>
    items.length > 0 &&
    printable(`  ${label}: ${items.slice(0, LISTED).join(", ")}${items.length > LISTED ? ", …" : ""}`);
  const text = redacted.length > 0 ? `, and part of ${counted(redacted.length, "more note")}` : "";
  return lines(
    `${isPreview ? "Would erase" : "Erased"} ${counted(claims, "claim")} and ${counted(notes.length, "note")}${text}.`,
    list("whole notes", notes),
    list("in part", redacted),
    list("left alone", namesakes),
    list("undecided", undecided),
    undecided.length > 0 &&
      "  Those notes may be about someone else. Read them with `factline notes <id>`, and erase any that is not.",
  );
}

function renderAliasChange({ from, to, withdrawn, added }: AliasChange, verb: string): string {
  const section = (title: string, facts: readonly Fact[]): string | false =>
    facts.length > 0 && `\n${title}\n${renderFacts(facts)}`;
  return lines(
    printable(`"${from}" ${verb} "${to}".${withdrawn.length + added.length === 0 ? " No fact changes." : ""}`),
    section("Before:", withdrawn),
    section("After:", added),
  );
}

function renderAliases(aliases: readonly AliasEntry[]): string {
  if (aliases.length === 0) return "No aliases.";
  return table(aliases, {
    kind: ({ kind }) => kind,
    from: ({ from }) => from,
    to: ({ to, toKey }) => withKey(to, toKey),
    automatic: ({ automatic }) => automatic && "yes",
    since: ({ recordedAt }) => shortTime(recordedAt),
  });
}
