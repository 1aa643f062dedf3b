import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import writeFileAtomic from "write-file-atomic";
import { hashOf } from "../../src/hash.js";
import { embeddedModel } from "../../src/models/embedded/catalogue.js";
import { Encoder, type Row } from "../../src/models/embedded/encoder.js";
import { packageRoot } from "../../src/package-root.js";

/** Keeps what the embedded models make of each text on disk, so that a benchmark that is run again resumes. */
export function cacheEncoders(folder: string): void {
  const { encode } = Encoder.prototype;
  const folders = new Map<string, string>();
  const folderOf = (name: string): string => {
    if (!folders.has(name)) {
      const graph = readFileSync(join(packageRoot, embeddedModel(name)?.graph ?? ""));
      folders.set(name, join(folder, `${name}-${createHash("sha256").update(graph).digest("hex").slice(0, 12)}`));
      mkdirSync(folders.get(name), { recursive: true });
    }
    return folders.get(name);
  };

  // It takes no signal, so that a busy machine slows a benchmark down and does not change its results.
  Encoder.prototype.encode = async function (this: Encoder, sequences): Promise<Record<string, Row>[]> {
    const pathOf = (sequence: object): string => join(folderOf(this.name), hashOf(sequence));
    const missing = sequences.filter((sequence) => !existsSync(pathOf(sequence)));
    for (const [index, rows] of (await encode.call(this, missing)).entries())
      writeFileAtomic.sync(pathOf(missing[index]), serialize(rows), { fsync: false });
    return sequences.map((sequence) => deserialize(readFileSync(pathOf(sequence))));
  };
}
