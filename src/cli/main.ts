#!/usr/bin/env node
// An agent waits for its hook on every prompt, so that one command loads none of the library.
const [, , command, ...rest] = process.argv;
if (command === "hook" && !rest.includes("--help")) await (await import("../hooks/hook.js")).runHook(rest);
else await import("./program.js");
