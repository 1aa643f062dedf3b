import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { type ReadOptions, readFiles } from "../../src/importers/index.js";
import { temporaryFolder } from "../support/cli.js";

export const jsonLines = (...rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const zipOf = (files: Record<string, string>, level: 0 | 6 = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), { level }),
  );

/** A ChatGPT conversation of the user's turns, each with its time or null. */
export function chatGptConversation(id: string, turns: [text: string, time: number | null][], rest = {}) {
  const nodes = turns.map(([text, create_time], index) => {
    const message = { author: { role: "user" }, create_time, content: { content_type: "text", parts: [text] } };
    return [`${id}${index}`, { parent: index > 0 ? `${id}${index - 1}` : null, message }];
  });
  return { conversation_id: id, current_node: nodes.at(-1)?.[0], mapping: Object.fromEntries(nodes), ...rest };
}

export function folderWith(files: Record<string, string | Buffer>) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileWith = (name: string, content: string | Buffer) => join(folderWith({ [name]: content }), name);

/** What the importers make of a file or folder, with no server. */
export async function found(path: string | string[], options: ReadOptions = {}) {
  const entries = [];
  for await (const entry of readFiles(path, { scope: "test", ...options })) entries.push(entry);
  const ofKind = (kind: string) => entries.filter((entry) => entry.kind === kind);
  return {
    entries,
    notes: ofKind("note").map(({ note }) => note),
    claims: ofKind("claim").map(({ claim }) => claim),
    problems: ofKind("problem").map(({ line, message }) => (line ? `${line}: ${message}` : message)),
    warnings: ofKind("warning").map(({ message }) => message),
  };
}

export const read = (name: string, content: string | Buffer, options?: ReadOptions) =>
  found(fileWith(name, content), options);

export function decisionRecord(
  title: string,
  date: string,
  status: string,
  decision: string,
  context = "Edda works at Eskil.",
) {
  return `# ${title}\n\nDate: ${date}\n\n## Status\n\n${status}\n\n## Context\n\n${context}\n\n## Decision\n\n${decision}\n`;
}
