import { isMap, isScalar, isSeq, parseDocument } from "yaml";

/** Each property under its name as written. One that is nested is there as `outer inner`. */
export type FrontMatter = Map<string, string | string[]>;

const FENCED = /^---[ \t]*\n((?:.*\n){0,200}?)---[ \t]*(?:\n|$)/;
const LONGEST = 10_000;

/** `body` has the front matter's lines left empty. What stands between two rules and is no YAML mapping is text. */
export function frontMatterOf(text: string): { frontMatter: FrontMatter; body: string } {
  const [fenced = "", yaml = ""] = FENCED.exec(text.slice(0, LONGEST)) ?? [];
  const { contents, errors } = parseDocument(yaml, { schema: "failsafe", logLevel: "silent" });
  if (!isMap(contents)) return { frontMatter: new Map(), body: text };
  // Some of a mapping that is not well formed would be lost, so it stays in the text as well.
  const body = errors.length > 0 ? text : fenced.replace(/[^\n]/g, "") + text.slice(fenced.length);
  return { frontMatter: new Map(propertiesOf(contents, "")), body };
}

function propertiesOf(node: unknown, name: string): [string, string | string[]][] {
  if (isMap(node)) return node.items.flatMap(({ key, value }) => propertiesOf(value, `${name} ${wordsOf(key)}`.trim()));
  const value = isSeq(node) && !isBareLink(node) ? node.items.map(wordsOf).filter(Boolean) : wordsOf(node);
  return value.length > 0 ? [[name, value]] : [];
}

function wordsOf(node: unknown): string {
  if (isScalar(node)) return String(node.value ?? "").trim();
  if (isMap(node)) return node.items.map(({ key, value }) => `${wordsOf(key)}: ${wordsOf(value)}`).join(", ");
  return isSeq(node) ? node.items.map(wordsOf).join(", ") : "";
}

/** To YAML, a `[[link]]` without quotes is a list in a list. */
function isBareLink(node: unknown): boolean {
  return isSeq(node) && node.flow === true && node.items.length === 1 && isSeq(node.items[0]);
}
