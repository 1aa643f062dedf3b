/** Small enough for the context of the smallest embedders, in any script. */
const EPISODE_BYTES = 900;

const ABBREVIATION = /(?:^|[\s(])(?:\p{Lu}|(?:\p{L}\.)+\p{L}|Mr|Mrs|Ms|Mx|Dr|Prof|St|Mt|Jr|Sr|vs|approx)\. $/u;
const INITIAL_AFTER_NAME = /(?:^|\p{Lu}\S*\s|\s(?:is|by|to|of|with|and)\s)\p{Lu}\. $/u;

const sentenceSegmenter = new Intl.Segmenter("en", { granularity: "sentence" });
const wordSegmenter = new Intl.Segmenter("en", { granularity: "word" });

export function sentencesOf(text: string): string[] {
  return rawSentences(text)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** Cuts a note into episodes at the ends of sentences. Joined again, they are the note. */
export function episodeTexts(note: string): string[] {
  if (fits(note)) return [note];
  const pieces = rawSentences(note).flatMap((sentence) => (fits(sentence) ? [sentence] : pack(wordsOf(sentence))));
  return pack(pieces);
}

function rawSentences(text: string): string[] {
  const sentences: string[] = [];
  for (const { segment } of sentenceSegmenter.segment(text)) {
    if (endsInAbbreviation(sentences.at(-1)?.slice(-40) ?? "")) sentences[sentences.length - 1] += segment;
    else sentences.push(segment);
  }
  // Unicode's rules never break before a lower-case letter, but people do not always use capitals.
  return sentences.flatMap((sentence) =>
    sentence.split(/(?<=[\p{L}\d]{3}(?<!etc|approx|incl|dept|Inc|Ltd|Corp)\. )(?=\p{Ll})/u),
  );
}

function endsInAbbreviation(tail: string): boolean {
  return ABBREVIATION.test(tail) && (!/(?:^|\s)\p{Lu}\. $/u.test(tail) || INITIAL_AFTER_NAME.test(tail));
}

function wordsOf(sentence: string): string[] {
  // Segmenting costs more than linear time, so an endless sentence goes in by slices.
  const slices = sentence.match(/.{1,2000}(?:\s|$)|.{1,2000}/gsu) ?? [];
  const words = slices.flatMap((slice) => Array.from(wordSegmenter.segment(slice), ({ segment }) => segment));
  return words.flatMap((word) => (fits(word) ? [word] : [...word]));
}

function pack(pieces: readonly string[]): string[] {
  const packed: string[] = [];
  for (const piece of pieces) {
    if (packed.length > 0 && fits(packed.at(-1) + piece)) packed[packed.length - 1] += piece;
    else packed.push(piece);
  }
  return packed;
}

function fits(text: string): boolean {
  return Buffer.byteLength(text) <= EPISODE_BYTES;
}
