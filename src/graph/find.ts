import { isStopWord } from "../english/words.js";
import { keyOf, type Term } from "../timeline/index.js";
import type { BeliefRow } from "./belief-rows.js";
import type { StoredFact } from "./beliefs.js";
import { factsIn } from "./browse.js";
import { cypher } from "./cypher.js";
import { type Episode, scopeToken } from "./episodes.js";
import type { ScopeTransaction } from "./scope.js";

const MOST_WORDS = 12;
const SHORTEST_STEM = 3;
const LONGEST_SUFFIX = 6;

const givenOf = (text: string): { text: string; words: string[] } => ({
  text: keyOf(text),
  words: keyOf(text).split(" ").slice(0, MOST_WORDS),
});

/** The one whose key it is, then those whose names begin with it, then those whose names hold each of its words. */
export function findEntities(tx: ScopeTransaction, text: string, limit: number): Promise<Term[]> {
  return tx.run(cypher("find-entities"), { given: givenOf(text), limit });
}

/** The facts, of any period, whose value holds each word. */
export async function findValues(tx: ScopeTransaction, text: string, limit: number): Promise<StoredFact[]> {
  return factsIn(await tx.list<BeliefRow>(cypher("find-values"), { given: givenOf(text), limit }));
}

/** The episodes in which each word begins a word, best first. */
export async function findEpisodes(tx: ScopeTransaction, text: string, limit: number): Promise<Episode[]> {
  // Only letters and digits, in lower case, so nothing in them means anything to Lucene.
  const words = (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, MOST_WORDS);
  if (words.length === 0) return [];
  const telling = words.filter((word) => word.length > 1 && !isStopWord(word));
  const clauses = (telling.length > 0 ? telling : words).map((word) => `text:(${word}* ${stemsFor(word).join(" ")})`);
  const query = `+scopeToken:${scopeToken(tx.scope)}^0 +(${clauses.join(" ")})`;
  return tx.list(cypher("find-episodes"), { given: { query, words }, limit });
}

/** The index holds stems, and a word that is half typed may have run past its stem: "cerami" must find "ceram". */
function stemsFor(word: string): string[] {
  const letters = [...word];
  const cuts = Math.min(LONGEST_SUFFIX, Math.max(0, letters.length - SHORTEST_STEM));
  return Array.from({ length: cuts + 1 }, (_, cut) => letters.slice(0, letters.length - cut).join(""));
}
