import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";

export const MASK = "[secret]";

const NAMES =
  "pass(?:word|wd|phrase|code)|secret|token|credentials?|(?:api|access|secret|private|licen[cs]e|signing|encryption)[ _-]?key";
/** secretlint knows keys by their makers' formats. This is for one that only the words before it give away. */
const NAMED_SECRET = new RegExp(
  String.raw`(?:(?<name>${NAMES})["']?(?: (?:for|of|to|on)(?: [\w.@'-]{1,40}){1,4}?)?(?: ?[:=] ?| (?:is|was)(?: now)?:? )|\bBearer )` +
    String.raw`(?:(?<quote>["'\x60])(?<quoted>[^"'\x60\n]{4,500})\k<quote>|(?<bare>[^\s"'\x60]{6,}))`,
  "gi",
);
/** It names where a secret is kept, as code and settings do. */
const REFERENCE = /^(?:[$<{[%*]|process\.env|os\.environ|https?:)|\w\(|^[A-Z]+(?:_[A-Z0-9]+)+$/;

/** The keys, tokens and passwords in a text. */
export async function secretsIn(text: string): Promise<string[]> {
  return [...(await inKnownFormats(text)), ...namedSecrets(text)];
}

/** A copy of a JSON value, with the secrets that any of its strings shows masked in all of them. */
export async function masked<Value>(value: Value): Promise<Value> {
  const texts: string[] = [];
  mapStrings(value, (text, key) => String(texts.push(key ? `${key}: ${text}` : text)));
  const secrets = (await secretsIn(texts.join("\n"))).sort((a, b) => b.length - a.length);
  if (secrets.length === 0) return value;
  return mapStrings(value, (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text));
}

function mapStrings<Value>(value: Value, change: (text: string, key?: string) => string, key?: string): Value {
  if (typeof value === "string") return change(value, key) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, key)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([name, item]) => [name, mapStrings(item, change, name)]);
  return Object.fromEntries(entries);
}

/** The rules are run without secretlint's engine, whose profiler keeps an entry for every call until the process ends. */
async function inKnownFormats(content: string): Promise<string[]> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  const found: string[] = [];
  const context = {
    createTranslator: () => (_: string, matched: Record<string, string>) => matched,
    report: ({ message }: { message: Record<string, string> }) => found.push(...Object.values(message ?? {})),
  } as unknown as SecretLintRuleContext;
  // A comment in the text must not turn the masking off.
  for (const rule of rules.filter(({ meta }) => !meta.id.endsWith("filter-comments")))
    await rule.create(context, {}).file?.({ content, ext: "" } as SecretLintSourceCode);
  return found.filter(Boolean);
}

function namedSecrets(text: string): string[] {
  return [...text.matchAll(NAMED_SECRET)].flatMap(({ groups: { name = "", quoted, bare = "" } = {} }) => {
    const value = quoted ?? bare.replace(/[.,;:?)\]}]+$/, "");
    const isPassword = /^pass/i.test(name);
    const isNoWord = /\d|\w[!@#$%^&*+]/.test(value) || /[a-z][A-Z].*[a-z][A-Z]/.test(value);
    const isSecret = isPassword ? quoted !== undefined || isNoWord : isNoWord && /^\S{12,}$/.test(value);
    return isSecret && !REFERENCE.test(value) ? value : [];
  });
}
