import { SELF, type Term, termOf } from "../timeline/index.js";

export function isAssistant(speaker: string | null | undefined): boolean {
  return /^(assistant|ai|agent|bot)$/i.test(speaker?.trim() ?? "");
}

/** Who "I" is. */
export function selfOf({ speaker, about }: { speaker: string | null; about: string | null }): Term {
  const isNamed = speaker !== null && !isAssistant(speaker) && !/^(user|human|me|i)$/i.test(speaker.trim());
  const name = isNamed ? speaker : about;
  return name === null ? SELF : termOf(name);
}
