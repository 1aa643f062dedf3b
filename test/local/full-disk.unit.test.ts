import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { secondCopyIn } from "../../src/local/full-disk.js";

const bytes = (seed: string, outputLength: number) => createHash("shake256", { outputLength }).update(seed).digest();

test.each([40, 1000, 5000])(
  "a commit that was written again after its first %i bytes is cut where the disk filled",
  (written) => {
    const [earlier, commit] = [bytes("earlier", 4 * 4096 - written), bytes("commit", 6000)];
    expect(secondCopyIn(Buffer.concat([earlier, commit.subarray(0, written), commit]))).toBe(4 * 4096);
    expect(secondCopyIn(Buffer.concat([earlier, commit.subarray(0, written)]))).toBeUndefined();
    expect(secondCopyIn(Buffer.concat([earlier, commit, Buffer.alloc(4096)]))).toBeUndefined();
  },
);
