import { expect, test } from "vitest";
import { chatGptConversation, jsonLines, read } from "./files.js";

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

test("a ChatGPT chat with no time of its own never takes that of another", async () => {
  const chats = [
    chatGptConversation("a", [["One.", 1741910400]]),
    chatGptConversation("b", [["Two.", null]], { create_time: null, update_time: 1700000000 }),
    chatGptConversation("c", [["Three.", null]]),
  ];
  const { notes } = await read("conversations.json", JSON.stringify(chats));
  expect(notes.map(({ eventTime }) => eventTime)).toEqual([
    "2025-03-14T00:00:00.000Z",
    "2023-11-14T22:13:20.000Z",
    undefined,
  ]);
  expect((await read("conversations.json", JSON.stringify(chats.toReversed()))).notes).toEqual(notes.toReversed());
});

test.each([
  ['entity\ue202["city","Lisbon","Portugal"]', "Lisbon"],
  ["entity\ue202Lisbon", "Lisbon"],
  ['product_entity\ue202["turn0product1","Pixel 8"]', "Pixel 8"],
  ["url\ue202the guide\ue202https://example.com", "the guide (https://example.com)"],
  ["url\ue202the guide\ue202turn0search0", "the guide"],
  ['image_group\ue202{"query":["Lisbon"]}', ""],
])("ChatGPT's mark %s shows as %j", async (mark, shown) => {
  const chat = chatGptConversation("a", [[`Enjoy \ue200${mark}\ue201!`, null]]);
  expect(said(await read("a.json", JSON.stringify(chat)))).toEqual([`user: Enjoy ${shown}!`]);
});

test("a Claude.ai export gives its turns, less reasoning and abandoned branches", async () => {
  const message = (uuid: string, parent: string, sender: string, text: string, rest = {}) => ({
    ...{ uuid, sender, text, parent_message_uuid: parent, created_at: `2025-03-14T09:0${uuid}:00.000000Z` },
    ...{ content: [{ type: "text", text }], attachments: [], files: [], ...rest },
  });
  const root = "00000000-0000-4000-8000-000000000000";
  const reply = [{ type: "thinking", thinking: "Hmm." }, { type: "tool_use" }, { type: "text", text: "Noted." }];
  const messages = [
    message("1", root, "human", "I live in Fell."),
    message("2", "1", "assistant", "Fell it is."),
    message("3", root, "human", "I live in Vell.", { attachments: [{ extracted_content: "A lease." }] }),
    message("4", "3", "assistant", "Hmm. Noted.", { content: reply }),
  ];
  const older = [{ uuid: "5", sender: "human", text: "Hello." }];
  const found = await read(
    "conversations.json",
    JSON.stringify([
      { uuid: "empty", name: "", summary: "", chat_messages: [] },
      { uuid: "c1", name: "Moving", summary: "The user moved.", chat_messages: messages },
      { uuid: "c2", created_at: "2024-01-01T00:00:00Z", chat_messages: older },
    ]),
  );
  expect(found.notes).toMatchObject([
    { speaker: "user", text: "I live in Vell.", conversation: "c1", eventTime: "2025-03-14T09:03:00.000Z" },
    { speaker: "assistant", text: "Noted.", origin: "Claude.ai" },
    { speaker: "user", text: "Hello.", conversation: "c2", eventTime: "2024-01-01T00:00:00.000Z" },
  ]);
  expect(found.warnings).toEqual([expect.stringContaining("2 turns"), expect.stringContaining("1 attachment")]);
});

test("Claude Code's queued prompts are kept, and what a rewind took back is not", async () => {
  const row = (uuid: string, parentUuid: string | null, type: string, rest: object) => ({
    ...{ uuid, parentUuid, type, sessionId: "s", timestamp: "2025-03-14T09:00:00Z", ...rest },
  });
  const turn = (uuid: string, parent: string | null, role: string, content: unknown) =>
    row(uuid, parent, role, { message: { role, content } });
  const queued = (uuid: string, parent: string, prompt: unknown, rest = {}) =>
    row(uuid, parent, "attachment", { attachment: { type: "queued_command", commandMode: "prompt", prompt, ...rest } });
  const log = jsonLines(
    ...Array(25).fill({ type: "queue-operation", operation: "enqueue", content: "Not yet said." }),
    turn("x", null, "user", "A false start."),
    turn("y", "x", "assistant", "Oh."),
    turn("a", null, "user", "Set it up."),
    turn("b", "a", "assistant", [{ type: "tool_use" }]),
    turn("c", "b", "assistant", "On a fork of tool calls."),
    turn("d", "b", "user", [{ type: "tool_result" }]),
    queued("e", "d", [{ type: "text", text: "Use pnpm." }]),
    queued("f", "e", "A task is done.", { commandMode: "task-notification" }),
    queued("g", "f", "From another agent.", { origin: { kind: "peer" } }),
    turn("h", "g", "assistant", "Done."),
    row("i", "h", "system", { subtype: "turn_duration" }),
    turn("j", "i", "user", "We use MySQL."),
    turn("k", "j", "assistant", "MySQL it is."),
    turn("l", "h", "user", "We use Postgres."),
    row("m", null, "system", { subtype: "compact_boundary", logicalParentUuid: "l" }),
    turn("n", "m", "user", "Go on."),
  );
  expect(said(await read("s.jsonl", log))).toEqual([
    "user: Set it up.",
    "assistant: On a fork of tool calls.",
    "user: Use pnpm.",
    "assistant: Done.",
    "user: We use Postgres.",
    "user: Go on.",
  ]);
});

test("Codex's own blocks, its sub-agents' logs and its rolled back turns are not the user's words", async () => {
  const message = (role: string, ...texts: string[]) => ({
    type: "response_item",
    payload: { type: "message", role, content: texts.map((text) => ({ type: "input_text", text })) },
  });
  const start = (source: unknown) => ({ type: "session_meta", payload: { id: "s", source } });
  const turns = [
    message("user", "<recommended_plugins>\n- Slack\n</recommended_plugins>"),
    message("user", '<future_block id="1">x</future_block>\nWe use Postgres.', "<b>Really.</b>"),
    message("user", "We use MySQL."),
    message("assistant", "MySQL it is."),
    { type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } },
  ];
  expect(said(await read("a.jsonl", jsonLines(start("cli"), ...turns)))).toEqual([
    "user: We use Postgres.\n\n<b>Really.</b>",
  ]);
  const delegated = await read("a.jsonl", jsonLines(start({ subagent: { other: "review" } }), start("cli"), ...turns));
  expect(delegated).toMatchObject({
    notes: [],
    warnings: expect.arrayContaining([expect.stringContaining("sub-agent")]),
  });
});

test("messages whose content is a list of parts give their text, one to a line or many", async () => {
  const messages = [
    { role: "system", content: "Be brief." },
    { role: "user", content: [{ type: "text", text: "hi" }, { type: "image_url" }, { type: "text", text: "there" }] },
    { role: "assistant", content: null, tool_calls: [{}] },
    { role: "user", content: [{ type: "tool_result", content: "Sunny." }] },
    { role: "assistant", content: "Hello." },
  ];
  for (const rows of [messages, [{ summary: "A greeting.", messages }]]) {
    const found = await read("a.jsonl", jsonLines(...rows));
    expect([said(found), found.problems]).toEqual([["user: hi\n\nthere", "assistant: Hello."], []]);
    expect(found.warnings).toContainEqual(expect.stringMatching(/images|attachment/));
  }
});
