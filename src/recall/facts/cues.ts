import { KIN, type KinStep, PREDICATE_NAMES, type Predicate, type SlotSpec } from "../../../predicates/index.js";
import { unique } from "../../collections.js";
import { wordFor } from "../../english/kin-words.js";
import { phrasesOf } from "../../english/phrases.js";
import { type Slots, takesTopic } from "../../english/slots.js";
import { stemsOf } from "../../english/words.js";
import type { Fit, Slot } from "../../graph/search/index.js";
import type { Links } from "../linking.js";

/** What a question asks of the entities that it names. */
export interface Cues extends Fit {
  /** How many facts in a row it could be asking for: each takes at least a word. */
  readonly hops: number;
}

const MOST_HOPS = 4;
const MOST_STEMS = 64;
const MOST_PHRASES = 40;
const TOPICAL = PREDICATE_NAMES.filter(takesTopic);

/** Words that ask for a predicate. They only rank facts; a question with none of them still gets its entity's. */
const WORDS: Readonly<Record<Predicate, string>> = {
  sibling_of: "family relative",
  parent_of: "family relative",
  partner_of: "family married marry dating",
  friend_of: "friend",
  born_on: "born birth birthday age old",
  located_in: "live home located location based city town country address move reside kept keep",
  works_at: "work job employer employed company colleague coworker",
  has_role: "role job title position occupation profession",
  reports_to: "report manager manage boss supervisor",
  studies_at: "study student school university college educated",
  member_of: "member team club belong join",
  works_on: "work project product",
  travels_to: "travel trip visit holiday vacation fly flight go going",
  scheduled_for: "scheduled date deadline due",
  likes: "like love enjoy favourite favorite hobby",
  dislikes: "dislike hate like",
  prefers: "prefer preference favourite favorite",
  owns: "own owner pet buy bought",
  uses: "use using tool vendor",
  depends_on: "depend dependency need require",
  decided: "decide decision policy choice chose",
  subscribes_to: "subscribe subscription plan tier",
  has_contact: "contact",
  has_attribute: "",
};
const STEMS = PREDICATE_NAMES.map((predicate) => ({ predicate, stems: stemsOf(WORDS[predicate]) }));
const TIES: Partial<Record<KinStep, Predicate>> = {
  parent: "parent_of",
  child: "parent_of",
  sibling: "sibling_of",
  partner: "partner_of",
};

/** `rest` is the question without the names in it. */
export function cuesOf(rest: string, { kin }: Links, slots: Slots, predicate?: Predicate): Cues {
  const asked = stemsOf(rest).slice(0, MOST_STEMS);
  const paths = kin.map((word) => KIN[word.kin].paths);
  const detours = paths.reduce((sum, ways) => sum + Math.max(...ways.map(({ length }) => length)) - 1, 0);
  const named = phrasesOf(rest, MOST_PHRASES).map(({ key }) => key);
  const known = unique(named.flatMap((phrase) => slots.named(phrase) ?? [])).map(slotOf);
  // A topic of the user's own is in no catalogue, so a hub's is looked up under each phrase.
  const free = TOPICAL.flatMap((predicate) => named.map((topic) => ({ predicate, topic })));
  return {
    slots: [...known, ...free],
    predicates: unique([
      ...(predicate ? [predicate] : []),
      ...STEMS.filter(({ stems }) => stems.some((stem) => asked.includes(stem))).map(({ predicate }) => predicate),
      ...known.flatMap(({ predicate, topic }) => (topic === null ? predicate : [])),
      ...paths.flat(2).flatMap((step) => TIES[step] ?? []),
    ]),
    stems: unique([...asked, ...kin.flatMap((word) => stemsOf(`${wordFor(word)} ${word.gender ? "gender" : ""}`))]),
    hops: Math.min(MOST_HOPS, Math.max(1, asked.length + detours + Number(kin.length > 0))),
  };
}

export function slotOf({ name, predicate }: SlotSpec): Slot {
  return { predicate, topic: takesTopic(predicate) ? name : null };
}

/** The words and phrases that name a slot. */
export function wordsForSlot(slots: Slots, slot: Slot): string[] {
  const { name = slot.topic, alsoCalled = [] } = slots.of(slot) ?? {};
  const verbs = slot.topic === null ? WORDS[slot.predicate].split(" ") : [];
  return unique([name ?? "", ...alsoCalled, ...verbs]).filter(Boolean);
}
