import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { hashOf } from "../hash.js";

export interface Project {
  /** The top of its working tree. */
  readonly root: string;
  readonly name: string;
  /** Its name, and a mark of where it is, so that two of one name stay apart. All its worktrees have the same. */
  readonly scope: string;
}

/** The Git repository that a folder is in or, outside any, the folder itself. */
export function projectOf(folder: string): Project {
  const start = existsSync(folder) ? realpathSync(folder) : resolve(folder);
  const root = rootOf(start) ?? start;
  const main = mainTreeOf(root);
  const name = basename(main) || "root";
  return { root, name, scope: `${name}-${hashOf(main).slice(0, 6)}` };
}

function rootOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : rootOf(dirname(folder));
}

/** A linked worktree's `.git` is a file that points into the main tree's. */
function mainTreeOf(root: string): string {
  const mark = join(root, ".git");
  const link = statSync(mark, { throwIfNoEntry: false })?.isFile() ? readFileSync(mark, "utf8") : "";
  return resolve(root, /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(link)?.[1] ?? ".");
}
