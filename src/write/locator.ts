import { spellingIn } from "../english/grounding.js";
import { sentencesOf } from "../english/sentences.js";
import type { Statement } from "../reader/reading.js";
import { keyOf } from "../timeline/index.js";
import type { NoteClaims } from "./commit.js";
import type { Note } from "./notes.js";

/** Ties a supplied claim to the sentence that names its object, and its subject too if one does. */
export function locator(note: Note): (statement: Statement) => NoteClaims["statements"][number] {
  const sentences = note.flatMap((episode) =>
    sentencesOf(episode.text ?? "").map((sentence) => ({ episode, sentence, key: keyOf(sentence) })),
  );
  return (statement) => {
    const [subject, object] = [keyOf(statement.subject.name), keyOf((statement.object ?? statement.subject).name)];
    const naming = sentences.filter(({ key }) => key.includes(object));
    const withSubject = naming.filter(({ key }) => key.includes(subject));
    // Matching whole words compiles a pattern for each name, so it is kept for when there is a choice.
    const found =
      (withSubject.length > 1 ? withSubject.find(({ key }) => namesApart(key, subject, object)) : undefined) ??
      withSubject[0] ??
      naming[0] ??
      (sentences.length === 1 ? sentences[0] : undefined);
    return { statement: { ...statement, sentence: found?.sentence ?? null }, episode: found?.episode ?? note[0] };
  };
}

/** "Leeds Rowing Club" alone does not also name "Leeds", nor does "joined" name "Jo". */
function namesApart(text: string, a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  return Boolean(spellingIn(text, longer) && spellingIn(text.replace(longer, " "), shorter));
}
