/** What a coding agent's hook was called for. */
export interface HookEvent {
  readonly kind: "start" | "prompt" | "reply";
  readonly conversation: string;
  readonly folder: string | undefined;
  /** The prompt or the reply. */
  readonly text: string;
  /** What the client takes on standard output, to give its model this context. */
  outputOf(context: string): object | undefined;
}

interface Format extends Pick<HookEvent, "kind"> {
  /** The field that has the text. */
  readonly field?: string;
  output?(context: string, name: string): object | undefined;
}

const asClaudeCode: Format["output"] = (additionalContext, hookEventName) =>
  additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : undefined;
const asCursor: Format["output"] = (context) => (context ? { additional_context: context } : undefined);

/** Codex has Claude Code's names and fields. */
export const CLAUDE_CODE_EVENTS: Record<string, Format> = {
  SessionStart: { kind: "start", output: asClaudeCode },
  UserPromptSubmit: { kind: "prompt", field: "prompt", output: asClaudeCode },
  Stop: { kind: "reply", field: "last_assistant_message" },
};
export const CURSOR_EVENTS: Record<string, Format> = {
  sessionStart: { kind: "start", output: asCursor },
  beforeSubmitPrompt: {
    kind: "prompt",
    field: "prompt",
    output: (...given) => ({ continue: true, ...asCursor(...given) }),
  },
  afterAgentResponse: { kind: "reply", field: "text" },
};
const FORMATS = new Map(Object.entries({ ...CLAUDE_CODE_EVENTS, ...CURSOR_EVENTS }));

/** Throws if the payload is none of a known hook's. It is checked by hand, since loading zod would double a hook's time. */
export function eventOf(payload: Record<string, unknown> | null): HookEvent {
  const name = String(payload?.hook_event_name);
  const format = FORMATS.get(name);
  if (!payload || !format) throw new Error(`hook_event_name is none of ${[...FORMATS.keys()].join(", ")}`);
  const { kind, field, output } = format;
  const text = field ? (payload[field] ?? (kind === "reply" ? "" : null)) : "";
  if (typeof text !== "string") throw new Error(`The ${field} of ${name} is not text`);
  const [folder] = [payload.workspace_roots, payload.cwd].flat().filter((path) => typeof path === "string" && path);
  return {
    kind,
    text,
    conversation: String(payload.conversation_id ?? payload.session_id ?? "chat").slice(0, 200) || "chat",
    folder: folder as string | undefined,
    outputOf: (context) => output?.(context, name),
  };
}
