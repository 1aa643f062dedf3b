import { execaNode } from "execa";
import { onTestFinished } from "vitest";
import { ownServer } from "../../support/own-server.js";

/** A second factline, in a process of its own, that is connected and waits for one list of calls. */
export async function anotherProcess(options = {}) {
  const child = execaNode(new URL("./process.ts", import.meta.url), {
    nodeOptions: ["--import", import.meta.resolve("tsx")],
    env: { OPTIONS: JSON.stringify({ neo4j: ownServer().neo4j, ...options }) },
    stderr: "inherit",
    reject: false,
  });
  const kill = async () => {
    child.kill("SIGKILL");
    await child;
  };
  onTestFinished(kill);
  await child.getOneMessage();
  const start = (calls: { scope?: string; verb: string; input: object }[]) => child.sendMessage(calls);
  const run = async (calls: Parameters<typeof start>[0]) =>
    (await Promise.all([child.getOneMessage(), start(calls)]))[0];
  return { start, run, kill };
}
