import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { messageOf } from "../errors.js";
import { FactlineError } from "../index.js";
import { IMPORT_LIMITS } from "./limits.js";

/** A zip archive, whose files are streamed and never written to the disk. A workbook is one too. */
export class Zip {
  readonly #checked = new Set<string>();

  private constructor(
    private readonly file: ZipFile,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {}

  /** `kind` is what the file should be, for the error if it is not. */
  static async open(path: string, kind: string): Promise<Zip> {
    const refuse = (error: unknown): never => {
      throw damage(error, `It is not ${kind}, or it was cut short`);
    };
    const file = await yauzl.openPromise(path, { autoClose: false }).catch(refuse);
    try {
      if (file.entryCount > IMPORT_LIMITS.archiveFiles)
        throw new FactlineError("too_large", `It holds more than the limit of ${IMPORT_LIMITS.archiveFiles} files.`);
      const entries = new Map<string, Entry>();
      for await (const entry of file.eachEntry()) {
        if (entries.has(entry.fileName) && !entry.fileName.endsWith("/"))
          throw new FactlineError("invalid_input", `It holds two files called ${JSON.stringify(entry.fileName)}.`);
        entries.set(entry.fileName, entry);
      }
      return new Zip(file, entries);
    } catch (error) {
      file.close();
      return refuse(error);
    }
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  /** It goes by the sizes that the archive states. A file that unpacks to more than it stated fails at that byte. */
  assertFits(names: readonly string[], limit: number): void {
    const size = names.reduce((total, name) => total + (this.entries.get(name)?.uncompressedSize ?? 0), 0);
    if (size > limit)
      throw new FactlineError("too_large", `It unpacks to ${size} bytes, more than the limit of ${limit}.`);
  }

  /** The first call unpacks the file twice, so that nothing of a damaged one is taken for its text. */
  async *bytesOf(name: string): AsyncGenerator<Uint8Array> {
    const entry = this.entries.get(name);
    if (!entry) throw new FactlineError("invalid_input", `It lacks its part ${JSON.stringify(name)}.`);
    if (entry.isEncrypted())
      throw new FactlineError("invalid_input", "It has a password. Unpack it, and import the folder.");
    try {
      if (!this.#checked.has(name)) {
        let checksum = 0;
        for await (const bytes of await this.file.openReadStreamPromise(entry)) checksum = crc32(bytes, checksum);
        if (checksum !== entry.crc32) throw new Error("its checksum is wrong");
        this.#checked.add(name);
      }
      yield* await this.file.openReadStreamPromise(entry);
    } catch (error) {
      throw damage(error, "It cannot be unpacked");
    }
  }

  close(): void {
    this.file.close();
  }
}

function damage(error: unknown, what: string): unknown {
  if (error instanceof FactlineError || (error instanceof Error && "syscall" in error)) return error;
  return new FactlineError("invalid_input", `${what}: ${messageOf(error).replace(/\.( .*)?$/, "")}.`);
}
