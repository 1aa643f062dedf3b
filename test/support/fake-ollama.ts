import { json } from "node:stream/consumers";
import { serve } from "../local/stand-ins.js";
import { readingBy, type Script, wordVector } from "./scripted.js";

/**
 * A loopback Ollama whose models follow `script`. `factline-reader-*` is the tuned reader, and any other name the open
 * one. A question is scripted as `"? question": "query line"`. Set `intercept` to answer a request in another way.
 */
export async function fakeOllama(script: Script = {}) {
  const ollama = {
    url: "",
    requests: [] as { route: string; body }[],
    intercept: (_route: string, _body): unknown => undefined,
  };
  ollama.url = await serve(async (request, response) => {
    const route = request.url?.replace("/api/", "") ?? "";
    const body = request.method === "POST" ? await json(request) : {};
    ollama.requests.push({ route, body });
    const reply = (await ollama.intercept(route, body)) ?? answer(script, route, body);
    response.writeHead(200, { "content-type": "application/json" }).end(`${JSON.stringify(reply)}\n`);
  });
  return ollama;
}

export const chatReply = (content: string, done_reason = "stop") => ({
  message: { role: "assistant", content },
  done: true,
  done_reason,
});

function answer(script: Script, route: string, body) {
  if (route === "embed") return { embeddings: body.input.map((text) => wordVector(text)) };
  if (route === "chat") return chatReply(JSON.stringify(readingBy(script)(body.messages.at(-1).content)));
  if (route !== "generate") return { version: "0.24.0", modelfile: "" };
  const input = body.prompt.replace(/^<\|im_start\|> ?(.* >> )?|<\|im_end\|>$/g, "");
  return { response: `" ${script[input] ?? "none"}"`, done: true, done_reason: "stop" };
}
