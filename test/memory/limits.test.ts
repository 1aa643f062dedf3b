import { execaNode } from "execa";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/index.js";
import { newScope, open } from "../support/open.js";
import { ownServer } from "../support/own-server.js";

test("input past each limit is refused by a process with 96 MB, and nothing is written", async () => {
  const scope = newScope();
  const { stdout } = await execaNode(new URL("./support/past-limits.ts", import.meta.url), {
    nodeOptions: ["--max-old-space-size=96", "--import", import.meta.resolve("tsx")],
    env: { NEO4J: JSON.stringify(ownServer().neo4j), SCOPE: scope },
  });
  const refusals = JSON.parse(stdout);
  for (const [limit, size] of Object.entries(LIMITS)) {
    expect(refusals, limit).toHaveProperty(limit);
    const code = limit === "pageSize" ? "invalid_input" : "too_large";
    for (const refusal of refusals[limit])
      expect(refusal, limit).toEqual({ code, message: expect.stringContaining(`limit of ${size}`) });
  }
  expect(await (await open()).scopes()).not.toContain(scope);
});
