import { mkdir, rm, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";

/** Room for the transaction log of a long run. */
const SIZE = "256m";

/** A small tmpfs of the run's own, under Neo4j's transaction log. Mounting one takes root, on Linux. */
export class SmallDisk {
  readonly #filler: string;

  constructor(private readonly folder: string) {
    this.#filler = join(folder, "filler");
  }

  async mount(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await execa("mount", ["-t", "tmpfs", "-o", `size=${SIZE}`, "tmpfs", this.folder]).catch((cause) => {
      throw new Error("No tmpfs could be mounted. Run as root on Linux, or with --no-full-disk.", { cause });
    });
  }

  async fill(): Promise<void> {
    const { bavail, bsize } = await statfs(this.folder);
    await writeFile(this.#filler, Buffer.alloc(bavail * bsize)).catch(({ code }) => {
      if (code !== "ENOSPC") throw new Error(`The disk could not be filled: ${code}`);
    });
  }

  free(): Promise<void> {
    return rm(this.#filler);
  }

  async unmount(): Promise<void> {
    await execa("umount", [this.folder], { reject: false });
  }
}
