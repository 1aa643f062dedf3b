import { PREDICATES } from "../../../predicates/index.js";
import { groupBy, unique } from "../../collections.js";
import { isAssistant, selfOf } from "../../english/self.js";
import type { ScopeTransaction, StoredBelief } from "../../graph/index.js";
import { evidenceOn, type Slot, type StatedEpisode } from "../../graph/search/index.js";
import { type Claim, keyOf, spanOf, termOf } from "../../timeline/index.js";
import { searchTimesOf, type TimeFrame } from "../time-frame.js";

/** Runs of capitalised words, and runs of a script that has no capitals. */
const NAME = /\p{Lu}[\p{L}\p{M}\d]*(?:[ -]\p{Lu}[\p{L}\p{M}\d]*){0,3}|\p{Lo}+/gu;
const MOST_NAMES = 500;

/** The beliefs by which these episodes are judged, with one query. `asked` are the keys that the question links to. */
export async function evidenceFor(
  tx: ScopeTransaction,
  episodes: readonly StatedEpisode[],
  { asked, asker, frame }: { asked: readonly string[]; asker: string; frame: TimeFrame },
): Promise<StoredBelief[]> {
  if (episodes.length === 0) return [];
  const naming = tx.naming(frame.knownAt);
  const claims = groupBy(naming.apply(episodes.flatMap(({ claims }) => claims)), ({ subject }) => subject.key);
  const others = [
    ...episodes.flatMap((episode) => voicesOf(tx, episode, asker, frame)),
    ...unique(episodes.flatMap(({ text }) => namesIn(text)))
      .slice(0, MOST_NAMES)
      .map((name) => naming.entity(termOf(name)).key),
  ];
  const texts = episodes.map(({ text }) => text).join("\n");
  const subjects = unique([...claims.keys(), ...asked, ...others]).map((key) => ({
    key,
    slots: claims.get(key)?.flatMap(slotsOf) ?? [],
    objects: unique(claims.get(key)?.flatMap(({ object }) => object?.key ?? []) ?? []),
  }));
  return evidenceOn(tx, searchTimesOf(frame), subjects, {
    text: unique([keyOf(texts), texts.toLowerCase()]).join("\n"),
    oldest: Math.min(...episodes.map(({ eventTime }) => eventTime)),
  });
}

/** The keys of those whom an episode can be about without naming them: its speaker, the scope's `about`, and its "you". */
export function voicesOf(
  tx: ScopeTransaction,
  { speaker }: StatedEpisode,
  asker: string,
  { knownAt }: TimeFrame,
): string[] {
  const { about } = tx.settings;
  const voices = [selfOf({ speaker, about }), ...(about === null ? [] : [termOf(about)])];
  const keys = voices.map((voice) => tx.naming(knownAt).entity(voice).key);
  return isAssistant(speaker) ? [...keys, asker] : keys;
}

/** Where a claim's rivals are. In a slot of many values it has none, and is found by its object. */
function slotsOf(claim: Claim): Slot[] {
  const { predicate, topic, object } = spanOf(claim);
  return PREDICATES[predicate].values === "many" && object ? [] : [{ predicate, topic }];
}

/** "Then Anna Berg" could name "Then Anna Berg", "Anna Berg", "Anna" and so on. */
function namesIn(text: string): string[] {
  return (text.match(NAME) ?? []).flatMap((run) => {
    const parts = /^\p{Lo}/u.test(run) ? [...run] : run.split(/(?= )/);
    return parts.flatMap((_, first) =>
      [1, 2, 3, 4].map((count) =>
        parts
          .slice(first, first + count)
          .join("")
          .trim(),
      ),
    );
  });
}
