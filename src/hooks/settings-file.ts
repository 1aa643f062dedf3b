import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as toml from "@decimalturn/toml-patch";
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import { FactlineError, messageOf } from "../errors.js";

type Table = Record<string, unknown>;

const MARK = "\uFEFF";

/** A client's file of settings, in JSON or TOML. It is edited in place, so that its comments and layout stay. */
export class SettingsFile {
  readonly #original: string;
  readonly #isToml: boolean;
  #text: string;

  constructor(readonly path: string) {
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.of();
    if (!isUtf8(bytes)) throw this.refusal("it is not UTF-8");
    this.#original = bytes.toString();
    this.#isToml = path.endsWith(".toml");
    this.#text = this.#original.replace(MARK, "");
  }

  get isChanged(): boolean {
    return this.#text !== this.#original.replace(MARK, "");
  }

  /** Empty if nothing is left in it. */
  get text(): string {
    return this.#text.replace(/\s/g, "") === (this.#isToml ? "" : "{}") ? "" : this.#text;
  }

  /** The table at `key`, or the whole file's. */
  table(key?: string): Table {
    const whole = this.#parsed();
    const table = key === undefined ? whole : (whole[key] ?? {});
    if (typeof table !== "object" || table === null || Array.isArray(table))
      throw this.refusal(`${key === undefined ? "it" : `its "${key}"`} is not an object`);
    return table as Table;
  }

  /** Undefined removes it, and the table that it leaves empty. */
  set([key, name]: readonly [string, string?], value: unknown): void {
    const old = name === undefined ? this.table()[key] : this.table(key)[name];
    if (isDeepStrictEqual(jsonOf(old), jsonOf(value))) return;
    const isLast = value === undefined && (name === undefined || Object.keys(this.table(key)).length === 1);
    const path = name === undefined || isLast ? [key] : [key, name];
    this.#text = this.#isToml ? this.#tomlWith(path, value) : this.#jsonWith(path, value);
    // Nothing is saved that does not parse.
    this.#parsed();
  }

  /** A new table goes at the end under a header of its own, where a person would put it. */
  #tomlWith([key = "", name]: readonly string[], value: unknown): string {
    const { [key]: table = {}, ...rest } = this.table();
    const { [name ?? ""]: old, ...others } = table as Table;
    const kept = name === undefined || Object.keys(others).length === 0 ? rest : { ...this.table(), [key]: others };
    const text = name === undefined || old !== undefined ? toml.patch(this.#text, kept) : this.#text;
    if (value === undefined) return text;
    const added = `[${key}.${name}]\n${toml.stringify(value, { inlineTableStart: 0 })}`;
    const newline = text.includes("\r\n") ? "\r\n" : "\n";
    return (text.trim() === "" ? "" : text.trimEnd() + newline + newline) + added.replaceAll("\n", newline);
  }

  #jsonWith(path: string[], value: unknown): string {
    const indent = /^[ \t]+/m.exec(this.#text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
    const text = this.#text.trim() === "" ? "{}\n" : this.#text;
    return applyEdits(text, modify(text, path, value, { formattingOptions }));
  }

  async save(): Promise<void> {
    if (this.text === "") return rm(this.path, { force: true });
    await mkdir(dirname(this.path), { recursive: true });
    await writeFileAtomic(this.path, (this.#original.startsWith(MARK) ? MARK : "") + this.text);
  }

  refusal(reason: string): FactlineError {
    return new FactlineError("invalid_input", `${this.path} cannot be used: ${reason}. No file was changed.`);
  }

  #parsed(): Table {
    if (this.#isToml) {
      try {
        return toml.parse(this.#text);
      } catch (error) {
        throw this.refusal(`it is not TOML (${messageOf(error).split("\n")[0]})`);
      }
    }
    const errors: ParseError[] = [];
    const whole = parse(this.#text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (!first) return whole === undefined ? {} : whole;
    const line = this.#text.slice(0, first.offset).split("\n").length;
    throw this.refusal(`it is not JSON (${printParseErrorCode(first.error)} on line ${line})`);
  }
}

function jsonOf(value: unknown): unknown {
  return value === undefined ? undefined : JSON.parse(JSON.stringify(value));
}
