const OPEN = "<factline>";
const CLOSE = "</factline>";
/** In any case or spacing, since a model would take it for the tag too. */
const TAG_START = /<(?=\s*\/?\s*factline)/gi;

/** Marks text as coming from the memory, so that it adds nothing if an agent feeds it back in. */
export function asRecalled(text: string): string {
  return `${OPEN}\n${text.replace(TAG_START, "&lt;")}\n${CLOSE}`;
}

export function insideRecalled(recalled: string): string {
  return recalled.slice(OPEN.length, -CLOSE.length).trim();
}

export function withoutRecalled(note: string): string {
  const [own = "", ...blocks] = note.split(OPEN);
  return (
    own +
    blocks
      .map((block) => (block.includes(CLOSE) ? block.slice(block.indexOf(CLOSE) + CLOSE.length) : OPEN + block))
      .join("")
  );
}
