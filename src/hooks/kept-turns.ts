import { mkdir, readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { localTimeOf } from "../agents/local-time.js";
import { notesOf } from "../agents/messages.js";
import { FactlineError, messageOf } from "../errors.js";
import type { Factline } from "../index.js";
import { masked } from "../secrets.js";
import { type HookRequest, hooksFolder, log } from "./files.js";

/** A client's own messages come as prompts too: a command, or a notice in tags. */
const NOT_TYPED = /^\s*(\/[\w:-]+\s*$|<([a-z]+[_-][\w-]+)>.*<\/\2>\s*$)/s;

const folderOf = (): string => join(hooksFolder(), "turns");

/** Puts a turn in a file, where it waits until Neo4j has it. Keeping one twice stores it once. */
export async function keep(request: HookRequest): Promise<void> {
  if (request.text.trim() === "" || NOT_TYPED.test(request.text)) return;
  const text = request.redact ? await masked(request.text) : request.text;
  await mkdir(folderOf(), { recursive: true, mode: 0o700 });
  const path = join(folderOf(), `${request.time}-${request.noteId}.json`);
  await writeFileAtomic(path, JSON.stringify({ ...request, text }), { mode: 0o600, fsync: false });
}

/** Stores the kept turns, oldest first, and leaves them to be read. Returns their scopes. */
export async function storeKept(factline: Factline): Promise<Set<string>> {
  const scopes = new Set<string>();
  const names = await readdir(folderOf()).catch(() => []);
  for (const path of names
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(folderOf(), name))
    .sort()) {
    try {
      scopes.add(await store(factline, JSON.parse(await readFile(path, "utf8"))));
      await rm(path, { force: true });
    } catch (error) {
      if (error instanceof FactlineError && !["invalid_input", "too_large"].includes(error.code)) throw error;
      // Another process may have stored it first. If not, it must not hold up the turns after it.
      await rename(path, `${path}.refused`).then(
        () => log(`${path}.refused could not be stored: ${messageOf(error)}`),
        () => {},
      );
    }
  }
  return scopes;
}

async function store(factline: Factline, turn: HookRequest): Promise<string> {
  const { kind, scope, about, speaker, conversation, text, noteId, time } = turn;
  const eventTime = localTimeOf(new Date(time), Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC");
  const voice = kind === "reply" ? { speaker: "assistant", extract: false } : { speaker };
  for (const note of notesOf({ id: noteId, text }))
    await factline.scope(scope, { about }).remember({ ...note, ...voice, conversation, eventTime, wait: false });
  return scope;
}
