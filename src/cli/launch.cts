#!/usr/bin/env node
// Runs the command as scripts/bundle.js left it. Any Node but the one that built it ignores the bytecode, and is only
// slower to start. This file is CommonJS because starting the loader of ES modules takes time too.
const { readFileSync }: typeof import("node:fs") = require("node:fs");
const { Script }: typeof import("node:vm") = require("node:vm");

const filename = `${__dirname}/bundle.cjs`;
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData: readFileSync(`${filename}.v8`) });
script.runInThisContext()(require, filename);
