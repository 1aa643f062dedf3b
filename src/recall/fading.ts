import { activationOf, isArchived, type Trace } from "../activation.js";
import { spellingIn } from "../english/grounding.js";
import { isStopWord } from "../english/words.js";
import type { StoredFact } from "../graph/index.js";
import type { StatedEpisode } from "../graph/search/index.js";
import type { Cues } from "./facts/cues.js";
import { fitOf } from "./facts/walk.js";
import type { Links } from "./linking.js";
import { showsPast, type TimeFrame } from "./time-frame.js";

/** Activation decides between memories that fit about equally well, and no more. */
const WEIGHT = 0.02;
const RANGE = 3;

/** What use and disuse do to one question's results. */
export class Fading {
  readonly #keys: readonly string[];
  readonly #names: readonly string[];

  constructor(
    private readonly search: { question: string; includeArchived: boolean },
    private readonly links: Links,
    private readonly cues: Cues,
    private readonly frame: TimeFrame,
  ) {
    const mentions = links.mentions.filter(({ by }) => by !== "start");
    const capitalised = search.question.match(/\p{Lu}[\p{L}\d]+/gu) ?? [];
    this.#keys = mentions.map(({ entity }) => entity.key);
    this.#names = [
      ...mentions.map(({ text }) => text),
      ...capitalised.filter((word) => !isStopWord(word.toLowerCase())),
    ];
  }

  /** Counts of use have no record time, so under `knownAt` they would make the same read give two results. */
  weightOf(trace: Trace): number {
    if (this.frame.knownAt !== undefined) return 1;
    return 1 + WEIGHT * Math.max(-RANGE, Math.min(RANGE, activationOf(trace, this.frame.now)));
  }

  keepsFact(fact: StoredFact): boolean {
    if (!this.#isHidden(fact)) return true;
    const ends = [fact.subject.key, fact.object.key];
    const isOwn = this.links.saysSelf && ends.includes(this.links.self.key) && fitOf(fact, this.cues) > 0;
    return isOwn || ends.some((key) => this.#keys.includes(key));
  }

  keepsEpisode(episode: StatedEpisode): boolean {
    const { asOf, knownAt } = this.frame;
    if (episode.usage?.foldedInto && !showsPast(this.frame) && (asOf ?? knownAt) === undefined) return false;
    return !this.#isHidden(episode) || this.#names.some((name) => spellingIn(episode.text, name));
  }

  #isHidden(trace: Trace): boolean {
    return !this.search.includeArchived && isArchived(trace, this.frame.now);
  }
}
