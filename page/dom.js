/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Strings become text nodes, so nothing in a note is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
export function find(tag, id) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(`${tag}#${id}`));
}

/** @param {Child[]} children */
export const hint = (...children) => element("p", { className: "hint" }, ...children);

/** @param {Child[][]} items */
export const list = (items) =>
  element("ul", { className: "items" }, ...items.map((item) => element("li", {}, ...item)));

/**
 * Runs one job at a time for a part of the page: a new one stops the last, so a slow reply never covers a newer one.
 * @param {HTMLElement} region Marked busy meanwhile.
 * @param {(message: string) => void} onFailure
 */
export function latestOnly(
  region,
  onFailure = (message) => fill(region, element("p", { className: "error" }, message)),
) {
  let running = new AbortController();
  return async (/** @type {(signal: AbortSignal) => unknown} */ job) => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    region.ariaBusy = "true";
    try {
      await job(signal);
    } catch (error) {
      if (!signal.aborted) onFailure(error instanceof Error ? error.message : String(error));
    }
    if (!signal.aborted) region.ariaBusy = "false";
  };
}
