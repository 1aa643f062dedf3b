/** @import { Memory } from "../src/index.js" */
import { find } from "./dom.js";

const TOKEN = "factline-token";

/**
 * @template {"changes" | "history" | "current" | "trace" | "ask" | "review" | "confirm"} Verb
 * @param {string} scope
 * @param {Verb} verb
 * @param {object} input
 * @param {AbortSignal} [signal]
 */
export function call(scope, verb, input, signal) {
  const init = { method: "POST", body: JSON.stringify(input), signal };
  return /** @type {ReturnType<Memory[Verb]>} */ (request(`v1/scopes/${encodeURIComponent(scope)}/${verb}`, init));
}

/** @param {AbortSignal} signal */
export async function listScopes(signal) {
  return /** @type {{ scopes: string[] }} */ (await request("v1/scopes", { signal })).scopes;
}

/**
 * @param {string} path
 * @param {RequestInit} init
 * @returns {Promise<unknown>}
 */
async function request(path, init) {
  const token = sessionStorage.getItem(TOKEN);
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new Error("The server does not answer. Is `factline serve` still running?");
  });
  if (response.status === 401) {
    await askForToken(token !== null);
    return request(path, init);
  }
  const body = await response.json();
  if (!response.ok) throw new Error(body.error.message);
  return body;
}

/**
 * The token is kept for this tab alone, and never goes into the address.
 * @param {boolean} wasRefused
 */
async function askForToken(wasRefused) {
  const [dialog, input] = [find("dialog", "sign-in"), find("input", "token")];
  find("p", "sign-in-hint").textContent = wasRefused
    ? "That token was refused."
    : "It is the FACTLINE_TOKEN that the server was started with.";
  if (!dialog.open) {
    input.value = "";
    dialog.showModal();
  }
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (!input.validity.valid) throw new Error("This server needs its token. Refresh to give it.");
  sessionStorage.setItem(TOKEN, input.value);
}
