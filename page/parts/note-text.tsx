import type { VNode } from "preact";
import { useVerb } from "../state/load.js";
import { dayOf } from "../words/time.js";

/** The start of a note, for a result that gives only its id. */
export function NoteText({ noteId }: { noteId: string }): VNode {
  const { data, error } = useVerb("inspectNote", { noteId });
  const text = data && (data.text?.slice(0, 400) ?? `Stated on ${dayOf(data.eventTime)}, with no text`);
  return (
    <span class="clamp" dir="auto" aria-busy={!data && !error}>
      {error?.code === "not_found" ? "Erased" : (text ?? (error ? noteId : "…"))}
    </span>
  );
}
