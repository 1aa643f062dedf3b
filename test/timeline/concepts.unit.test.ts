import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PREDICATES } from "../../predicates/index.js";
import { packageRoot } from "../../src/package-root.js";

const PAGE = join(packageRoot, "docs/concepts.md");
const TABLE = /(?<=<!-- Made from predicates.*-->\n)[\s\S]*(?=<!-- The end of the table)/;

function rowOf([name, spec]) {
  const notes = [
    spec.symmetric && "symmetric",
    spec.timeless && "timeless",
    spec.brief && "with no end, lasts one `precision`, or a day",
    spec.opposite && `opposite of \`${spec.opposite}\``,
    spec.defaultTopic && `the default topic is \`${spec.defaultTopic}\``,
    spec.manyWithoutTopic && "many with no topic",
  ];
  return [`\`${name}\``, spec.meaning, `${spec.from} → ${spec.to}`, spec.values, notes.filter(Boolean).join("; ")];
}

test("the manual's table of predicates is current", async () => {
  const head = ["predicate", "meaning", "from → to", "values at one time", "notes"];
  const body = Object.entries(PREDICATES).map(rowOf);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column].length)));
  const table = [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`)
    .join("");
  const page = readFileSync(PAGE, "utf8");
  expect(page).toMatch(TABLE);
  await expect(page.replace(TABLE, `\n${table}\n`)).toMatchFileSnapshot(PAGE);
});
