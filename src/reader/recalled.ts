const OPEN = "<factline>";
const CLOSE = "</factline>";

/** Marks text as coming from the memory, so that it adds nothing if an agent feeds it back in. */
export function asRecalled(text: string): string {
  return `${OPEN}\n${text.replaceAll(CLOSE, "<\\/factline>")}\n${CLOSE}`;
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
