import type { Command } from "commander";
import { Factline, FactlineError, type Probe } from "../../index.js";
import { usesOllama } from "../../settings.js";
import type { Session } from "../session.js";
import { lines, table } from "../table.js";

export function addSetUpCommands(program: Command, session: Session): void {
  program
    .command("up")
    .description("install and start Neo4j and the models")
    .action(async () => {
      const { neo4j, ...rest } = await session.up();
      session.print({ neo4jUri: neo4j?.uri, ...rest }, (found) =>
        lines(
          `Neo4j       ${found.neo4jUri}`,
          found.browserUrl && `Browser     ${found.browserUrl}`,
          usesOllama(found) && `Ollama      ${found.ollamaUrl}`,
          `Reader      ${found.model}`,
          `Answers     ${found.answerModel}`,
          `Embeddings  ${found.embeddings}`,
        ),
      );
    });

  program
    .command("down")
    .description("stop the servers that factline started; their data is kept")
    .action(async () => {
      const { down } = await import("../../local/index.js");
      session.print(await down({ signal: session.signal }), ({ stopped }) =>
        stopped.length > 0 ? `Stopped ${stopped.join(" and ")}.` : "Nothing was running.",
      );
    });

  program
    .command("doctor")
    .description("check the servers, the models and the edges (of every scope, or of --scope); it starts nothing")
    .action(async () => {
      const { checkServers } = await import("../../local/index.js");
      const servers = await checkServers({ signal: session.signal });
      const canConnect = servers.some(({ name, ok }) => name === "neo4j" && ok);
      const checks = [...servers, ...(canConnect ? await probe(session) : [])];
      session.print(checks, () =>
        table(checks, {
          check: ({ name }) => name,
          result: ({ ok }) => (ok ? "ok" : "FAILED"),
          detail: ({ detail }) => detail,
        }),
      );
      if (checks.some(({ ok }) => !ok)) process.exitCode = 1;
    });
}

async function probe({ signal, options: { scope } }: Session): Promise<Probe[]> {
  try {
    const factline = await Factline.open({ signal });
    return await factline.probe({ scope: scope || undefined, signal }).finally(() => factline.close());
  } catch (error) {
    if (!(error instanceof FactlineError) || error.code === "aborted") throw error;
    return [{ name: "schema", ok: false, detail: error.message }];
  }
}
