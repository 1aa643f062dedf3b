import { expect, test } from "vitest";
import { jsonLines, read } from "./files.js";

const said = ({ notes }) => notes.map(({ speaker, text }) => `${speaker}: ${text}`);

function chatGptNode(parent: string | null, role: string, text: string, create_time: number | null, rest = {}) {
  const content = { content_type: "text", parts: [text] };
  return { parent, message: { author: { role }, recipient: "all", create_time, content, ...rest } };
}

const conversation = {
  conversation_id: "c1",
  current_node: "reply",
  mapping: {
    reply: chatGptNode("output", "assistant", "Vell is rainy.\ue200cite\ue202turn0search1\ue201", 1741910390),
    root: { parent: null, message: null },
    hidden: chatGptNode("root", "user", "Be brief.", null, {
      metadata: { is_visually_hidden_from_conversation: true },
    }),
    typo: chatGptNode("hidden", "user", "I live in Fell.", 1741910300),
    question: chatGptNode("hidden", "user", "I live in Vell.", 1741910400),
    call: chatGptNode("question", "assistant", "search(Vell)", 1741910401, { recipient: "web" }),
    output: chatGptNode("call", "tool", "Ten results.", 1741910402),
  },
};

test("a ChatGPT export gives the branch that was kept, in order", async () => {
  const found = await read("conversations.json", JSON.stringify([conversation, { title: "Broken" }]));
  expect(said(found)).toEqual(["user: I live in Vell.", "assistant: Vell is rainy."]);
  expect(found.notes).toMatchObject([
    { eventTime: "2025-03-14T00:00:00.000Z", conversation: "c1" },
    { eventTime: "2025-03-14T00:00:00.001Z", conversation: "c1" },
  ]);
  expect(found.problems).toEqual([expect.stringContaining("not a conversation")]);
  expect((await read("one.json", JSON.stringify(conversation, null, 2))).notes).toEqual(found.notes);
});

test("messages that are each other's parents end", async () => {
  const mapping = { a: chatGptNode("b", "user", "One.", null), b: chatGptNode("a", "user", "Two.", null) };
  expect((await read("a.json", JSON.stringify({ current_node: "a", mapping }))).notes).toHaveLength(2);
});

test("a Claude Code log gives only the conversation", async () => {
  const line = (type: string, content: unknown, rest = {}) => ({
    type,
    sessionId: "s1",
    timestamp: "2025-03-14T09:00:00Z",
    message: { role: type, content },
    ...rest,
  });
  const log = jsonLines(
    { type: "summary", summary: "A title", leafUuid: "u9" },
    line("user", "<command-name>/clear</command-name>"),
    line("user", "We use Postgres.<system-reminder>A file changed.</system-reminder>"),
    line("assistant", [
      { type: "thinking", thinking: "Hmm." },
      { type: "text", text: "Noted." },
      { type: "tool_use", name: "bash", input: {} },
    ]),
    line("user", [{ type: "tool_result", content: "We use MySQL." }]),
    line("user", "Search the code.", { isSidechain: true }),
    line("user", "Earlier, we used Oracle.", { isCompactSummary: true }),
    line("user", "A skill's text.", { isMeta: true }),
  );
  const found = await read("s1.jsonl", log, { speaker: "Edda", source: "system_of_record" });
  expect(said(found)).toEqual(["Edda: We use Postgres.", "assistant: Noted."]);
  expect(found.notes.map(({ source }) => source)).toEqual(["system_of_record", undefined]);
});

test("a Codex log gives each turn once, and a longer log the same ids", async () => {
  const item = (type: string, payload: object) => ({ timestamp: "2025-03-14T09:00:00Z", type, payload });
  const message = (role: string, text: string) =>
    item("response_item", { type: "message", role, content: [{ type: "input_text", text }] });
  const log = [
    item("session_meta", { id: "s2" }),
    message("developer", "Rules."),
    message("user", "<environment_context><cwd>/tmp</cwd></environment_context>"),
    item("event_msg", { type: "user_message", message: "Go on." }),
    message("user", "Go on."),
    item("response_item", { type: "function_call_output", output: "a.txt" }),
    message("assistant", "Done."),
    message("user", "# Context from my IDE setup:\n\n## My request for Codex:\nGo on."),
  ];
  const whole = await read("rollout.jsonl", jsonLines(...log));
  expect(said(whole)).toEqual(["user: Go on.", "assistant: Done.", "user: Go on."]);
  expect(new Set(whole.notes.map(({ noteId }) => noteId)).size).toBe(3);
  expect((await read("rollout.jsonl", jsonLines(...log.slice(0, -1)))).notes).toEqual(whole.notes.slice(0, -1));
  expect(whole.notes[0].conversation).toBe("s2");
});

test("a plain list of messages leaves out those of the system and of tools", async () => {
  const rows = ["system", "user", "tool", "Assistant"].map((role) => ({ role, content: "Words." }));
  expect(said(await read("a.jsonl", jsonLines(...rows)))).toEqual(["user: Words.", "Assistant: Words."]);
});
