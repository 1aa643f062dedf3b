import { type ComponentChildren, createContext } from "preact";
import type { Edit, Fact, Source } from "../../src/index.js";
import { call, type InputOf } from "../state/api.js";
import type { Session } from "../state/session.js";
import { refOf, subjectOf } from "../words/facts.js";
import { Effects } from "./effects.js";

/** What a write did. */
export interface Done {
  message: string;
  undo?(): Promise<unknown>;
  /** The ids of the notes that an erasure left. */
  toDecide?: string[];
  withdrawn?: Fact[];
  added?: Fact[];
}

/** A write that can be looked at before it is made. */
export interface Change {
  /** Differs between any two changes. */
  key: unknown;
  preview(signal: AbortSignal): Promise<ComponentChildren>;
  commit(): Promise<Done>;
}

/** Who hears of a write: the page's notices, unless a view has a better place for it. */
export const DoneContext = createContext((_: Done) => {});

export const target = (fact: Fact) => ({ factId: fact.id, subject: refOf(subjectOf(fact)) });

/** A person's word, unless it has to stand against a system of record. */
export function sourceAgainst({ access }: Session, facts: readonly Pick<Fact, "source">[]): Source {
  if (access.upTo === "agent_inference") return access.upTo;
  const isOutranked = facts.some(({ source }) => source === "system_of_record");
  return isOutranked && access.upTo === "system_of_record" ? "system_of_record" : "user_statement";
}

export function editChange({ scope }: Session, edit: Edit, message: string): Change {
  return {
    key: edit,
    preview: async (signal) => (
      <>
        <Effects {...(await call(scope, "edit", { ...edit, dryRun: true }, signal))} />
        {edit.source === "system_of_record" && (
          <p class="hint">
            A user's word would not outrank what holds, so this is recorded as from a system of record.
          </p>
        )}
      </>
    ),
    async commit() {
      const { undo, withdrawn, added } = await call(scope, "edit", edit);
      return { message, withdrawn, added, undo: undo ? () => call(scope, "edit", undo) : undefined };
    },
  };
}

export function namesChange(
  { scope }: Session,
  verb: "alias" | "unalias",
  names: InputOf<"alias">,
  message: string,
): Change {
  return {
    key: [verb, names],
    preview: async (signal) => <Effects {...(await call(scope, verb, { ...names, dryRun: true }, signal))} />,
    async commit() {
      const { withdrawn, added } = await call(scope, verb, names);
      return { message, withdrawn, added, undo: () => call(scope, verb === "alias" ? "unalias" : "alias", names) };
    },
  };
}
