import type { Command } from "commander";
import type { Predicate, RelatedOptions, Relative } from "../../index.js";
import { withTimes } from "../options.js";
import { inWords } from "../render.js";
import type { Session } from "../session.js";
import { table } from "../table.js";

export function addAnswerCommands(program: Command, session: Session): void {
  withTimes(program.command("related"))
    .description("who or what is tied to a name")
    .argument("<name>")
    .argument("<relation>", "a predicate")
    .option("--direction <direction>", "which way to follow a predicate: out (default), in or both")
    .action(async (name: string, relation: Predicate, options: RelatedOptions) => {
      const found = await session.withMemory([], (memory) =>
        memory.related(name, relation, { ...options, signal: session.signal }),
      );
      session.print(found, renderRelatives);
    });
}

function renderRelatives(relatives: readonly Relative[]): string {
  if (relatives.length === 0) return "None known.";
  return table(relatives, { name: ({ name }) => name, through: ({ path }) => path.map(inWords).join("; ") });
}
