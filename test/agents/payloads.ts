/** What each client writes to a hook's standard input, and where it finds the context in the hook's output. */
export function payloadsOf(client: "claude-code" | "codex" | "cursor", conversation: string, cwd: string) {
  if (client === "cursor") {
    const common = {
      conversation_id: conversation,
      generation_id: "g1",
      cursor_version: "3.20.17",
      workspace_roots: [cwd],
    };
    return {
      start: { ...common, hook_event_name: "sessionStart", session_id: conversation },
      prompt: (prompt: string) => ({ ...common, hook_event_name: "beforeSubmitPrompt", prompt, attachments: [] }),
      reply: (text: string) => ({ ...common, hook_event_name: "afterAgentResponse", text }),
      contextIn: (stdout: string) => (stdout && JSON.parse(stdout).additional_context) || "",
    };
  }
  const own =
    client === "codex" ? { model: "gpt-5", turn_id: "t1", transcript_path: null } : { transcript_path: "t.jsonl" };
  const common = { session_id: conversation, cwd, permission_mode: "default", ...own };
  return {
    start: { ...common, hook_event_name: "SessionStart", source: "startup" },
    prompt: (prompt: string) => ({ ...common, hook_event_name: "UserPromptSubmit", prompt }),
    reply: (text: string) => ({
      ...common,
      hook_event_name: "Stop",
      stop_hook_active: false,
      last_assistant_message: text,
    }),
    contextIn: (stdout: string) => stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext,
  };
}
