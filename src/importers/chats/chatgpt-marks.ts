/** Citations, names and widgets, which the page draws from marks in the text: `\ue200kind\ue202argument\ue201`. */
const MARKS = /\ue200[^\ue200\ue201]*\ue201|[\ue200-\ue206]|【\d[^【】†]*†[^【】]*】/g;

/** The words that the page shows. */
export function shownText(text: string): string {
  return text.replace(MARKS, (mark) => {
    const [kind = "", label = "", target = ""] = mark.slice(1, -1).split("\ue202");
    if (kind === "entity" || kind.endsWith("_entity")) return nameIn(label);
    if (kind !== "url" && kind !== "link_title") return "";
    return /^https?:/.test(target) && target !== label ? `${label} (${target})` : label;
  });
}

export function withoutMarks(text: string): string {
  return text.replace(MARKS, "");
}

/** The argument is `["city", "Lisbon", "Portugal"]`, `{"name": "Lisbon"}` or the name alone. */
function nameIn(argument: string): string {
  try {
    const parsed: unknown = JSON.parse(argument);
    const name: unknown = Array.isArray(parsed) ? (parsed[1] ?? parsed[0]) : Object(parsed).name;
    return typeof name === "string" ? name : argument;
  } catch {
    return argument;
  }
}
