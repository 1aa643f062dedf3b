import { keyOf } from "../timeline/index.js";

const CLAUSE_BREAK = /[,;:()—–]| - |\b(?:but|because|since|so|now that|although|though|while|which|who|and|after|as)\b/;

const UNREAL =
  /\b(considering|thinking (?:about|of)|evaluating|looking into|toying with|weighing up|wondering (?:if|whether)|asked (?:about|if|whether)|whether|what if|wish|dream(?:t|ed)|imagine|suppose|pretend)\b/;
const MAKE_BELIEVE =
  /(?<=^|[.!?:] )(?:please |now |just )?(imagine(?! (?:my|our|how|what) )|suppose|pretend|hypothetically|let's (?:say|pretend|imagine|role-?play)|(?:in|for) this (?:story|game|role-?play|scenario|exercise)|in my (?:novel|story|screenplay|dream))\b|\b(fictional|fictitious|invented|made[- ]up|hypothetical|role-?play)(?: \w+)?:/;
const YES_OR_NO = /^(is|are|was|were|do|does|did|has|have|should|will)\b/;
const HEDGE =
  /\b(probably|possibly|perhaps|maybe|apparently|presumably|reportedly|seems?|i (?:think|believe|guess|suspect)|(?:may|might) (?:have|be|now))\b/;

/** The part of a sentence, in lower case, that leads up to `words` in their clause. */
function leadUpTo(sentence: string, words: string): string {
  const text = keyOf(sentence);
  return (
    text
      .slice(0, Math.max(0, text.indexOf(keyOf(words))))
      .split(CLAUSE_BREAK)
      .at(-1) ?? ""
  );
}

/** The word, if there is one, that shows `object` to be only considered, asked about or imagined. */
export function unrealCue(sentence: string, object: string): string | undefined {
  const leadUp = leadUpTo(sentence, object);
  const isAsked = sentence.endsWith("?") && keyOf(sentence).startsWith(leadUp) && !/\b(know|remember)\b/.test(leadUp);
  const cue = UNREAL.exec(leadUp)?.[1] ?? (isAsked && YES_OR_NO.test(leadUp) ? `${leadUp.trim()} …?` : undefined);
  // In "thinking of selling my Vespa" the Vespa is real.
  return /\b(my|our|his|her|their)\b/.test(leadUp.split(UNREAL).at(-1) ?? "") ? undefined : cue;
}

/** The words, if any, that open a make-believe at or before a sentence. It lasts to the end of the passage. */
export function makeBelieveCue(passage: string, sentence: string): string | undefined {
  const upToSentence = passage.slice(0, Math.max(0, passage.indexOf(sentence))) + sentence;
  const [, opening, label] = MAKE_BELIEVE.exec(keyOf(upToSentence)) ?? [];
  return opening ?? label;
}

export function isHedged(sentence: string, object: string): boolean {
  return HEDGE.test(leadUpTo(sentence, object));
}

/** "A former teacher", or "my previous manager, Rafe". */
export function isFormer(sentence: string, object: string): boolean {
  const text = keyOf(sentence);
  return /\b(former |previous |ex-)(\w+,? )?$/.test(text.slice(0, Math.max(0, text.indexOf(keyOf(object)))));
}

/** What a "from X to Y" leaves behind for this Y. */
export function leftBehind(sentence: string, object: string): string | undefined {
  const to = keyOf(sentence).lastIndexOf(keyOf(object));
  const upToObject = sentence.normalize("NFKC").replace(/\s+/g, " ").trim().slice(0, Math.max(0, to));
  return /\bfrom (?:the )?(\p{Lu}[^\s,;]*(?: [\p{Lu}\d][^\s,;]*){0,3})(?: plan| tier)? (?:over |up |down |back )?to (?:the )?$/u.exec(
    upToObject,
  )?.[1];
}

/** Whether the sentence lists the two together: "Dutch and Farsi". */
export function areListed(sentence: string, a: string, b: string): boolean {
  const text = keyOf(sentence);
  const [first, second] = [a, b].map(keyOf).sort((x, y) => text.indexOf(x) - text.indexOf(y)) as [string, string];
  const between = text.slice(text.indexOf(first) + first.length, text.indexOf(second));
  return /^(,? (and|&|plus|as well as)( \w+){0,2}|,|, .{1,60} and) $/.test(between);
}
