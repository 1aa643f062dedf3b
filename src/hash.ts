import { createHash } from "node:crypto";

/** A stable 96-bit id for JSON values. */
export function hashOf(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);
}
