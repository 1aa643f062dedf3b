// What a question's form says about the answer that it wants.
import { questionTimeOf } from "../recall/question-time.js";

const NUMBER =
  /\d|\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|once|twice|second|third|(four|fif|six|seven|eigh|nin|ten)th|every|daily|weekly|monthly)\b/i;

export function isYesOrNo(question: string): boolean {
  return (
    /(^|[,.:;] )(is|are|am|was|were|do|does|did|has|have|will)\b/i.test(question) &&
    !/\b(wh(at|o|ere|ich|ose)|how|know when)\b|^when/i.test(question)
  );
}

export function isPastTense(question: string): boolean {
  return /\b(was|were|did|had|used to|came|went|joined|started|happened)\b/i.test(question);
}

/** Reasons and advice are in the notes' words, and in no slot. */
export function isOpenEnded(question: string): boolean {
  return /\b(why|how come|should (?!(i|we) (talk|speak|contact|reach))|recommend|suggest|summari[sz]e|happened$|tell me about)\b/i.test(
    question.replace(/\W+$/, ""),
  );
}

export function isSeveral(question: string): boolean {
  return /\b(wh\w+|how)\b.*\?.*\b(wh\w+|how)\b.*\?/is.test(question);
}

export function asksForNumber(question: string): boolean {
  return /\b(how (many|much|long|often|old|far|tall|big)|what time|amount|number of)\b/i.test(question);
}

export function hasNumber(text: string): boolean {
  return NUMBER.test(text);
}

/** Which telling of a value is wanted. Undefined if the question takes several: a list, a sum, a change or a date. */
export function eraOf(question: string): "latest" | "earliest" | undefined {
  const takesSeveral =
    /\b(than|or|total|altogether|combined|all|each|both|chang\w+|between|who (are|were)|(what|which) ((\w+ )?\w+[^s\W]s )?(are|were)|(what|which) (\w+ )?\w+[^s\W]s (do|did|does|have|has))\b/i;
  if (takesSeveral.test(question) || isSeveral(question) || isOpenEnded(question) || questionTimeOf(question, 0).period)
    return undefined;
  if (!isPastTense(question)) return /\b(previously|first|originally)\b/i.test(question) ? undefined : "latest";
  return /\b(previous(ly)?|earlier|before|first|original(ly)?|initial(ly)?|used? to)\b/i.test(question)
    ? "earliest"
    : "latest";
}
