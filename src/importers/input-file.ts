import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";

/** A file on the disk or in an archive. */
export interface InputFile {
  /** As it is shown. In an archive it goes on from the archive's own: `export.zip/conversations.json`. */
  readonly path: string;
  /** There if it is in an archive: where that is, its own name there, and whether that holds an Obsidian vault. */
  readonly packed?: { readonly archive: string; readonly name: string; readonly isVault: boolean };
  /** From its start, each time. */
  bytes(): AsyncIterable<Uint8Array>;
  /** The files of its folder, itself among them. */
  neighbours(): Promise<InputFile[]>;
}

export function fileAt(path: string): InputFile {
  return {
    path,
    bytes: () => createReadStream(path),
    async neighbours() {
      const children = await readdir(dirname(path), { withFileTypes: true });
      return children.filter((child) => child.isFile()).map(({ name }) => fileAt(join(dirname(path), name)));
    },
  };
}
