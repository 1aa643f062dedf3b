import { readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { IMPORT_LIMITS } from "../../src/importers/index.js";
import { CLI } from "../support/cli.js";
import { folderWith, jsonLines, read } from "./files.js";

const NOTE = jsonLines({ text: "Kept." });
const { lineLength, rowLength, markdownLength } = IMPORT_LIMITS;

test("input past a limit is refused under a cap on memory and time, with no server", async () => {
  const folder = folderWith({
    "1-line.jsonl": `${"x".repeat(12 * lineLength)}\n${NOTE}`,
    "2-depth.jsonl": `${"[".repeat(lineLength)}\n${NOTE}`,
    "3-item.json": `[{"text": "${"x".repeat(lineLength)}"},\n${NOTE}]`,
    "4-row.csv": `id,note\n1,${"x".repeat(rowLength)}\n2,Kept.`,
    "5-note.jsonl": jsonLines({ text: "x".repeat(200_001) }) + NOTE,
    "6-length.md": "x".repeat(markdownLength + 1),
    "7-nesting.md": `${"> ".repeat(100_000)}\n\n${"[".repeat(100_000)}`,
  });
  const { stdout, exitCode } = await execa(
    process.execPath,
    ["--max-old-space-size=100", ...CLI, "import", ...readdirSync(folder), "--dry-run", "--json"],
    { cwd: folder, reject: false, timeout: 50_000, env: { FACTLINE_HOME: folder } },
  );
  const { items, problems } = JSON.parse(stdout);
  expect({ exitCode, items }).toEqual({ exitCode: 1, items: 5 });
  expect(problems.map(({ message }) => Number(/limit of (\d+)/.exec(message)?.[1]))).toEqual([
    lineLength,
    IMPORT_LIMITS.jsonDepth,
    lineLength,
    rowLength,
    200_000,
    markdownLength,
    200_000,
  ]);
});

test("text that is not UTF-8 is refused, and not garbled", async () => {
  const { notes, problems } = await read("a.csv", Buffer.from("note\nÉdda\n", "latin1"));
  expect({ notes, problems }).toEqual({ notes: [], problems: [expect.stringContaining("not UTF-8")] });
});

test.each([
  ["export.tar.gz", "Unpack it"],
  ["export.zip", "not a zip archive"],
  ["crm.xls", "as .xlsx or CSV"],
  ["crm.xlsx", "not an .xlsx workbook"],
  ["notes.pdf", "--format"],
])("%s is refused with what to do", async (name, advice) => {
  expect((await read(name, "x")).problems).toEqual([expect.stringContaining(advice)]);
});
