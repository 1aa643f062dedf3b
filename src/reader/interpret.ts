import { uniqueBy } from "../collections.js";
import type { Bearing } from "../graph/index.js";
import { Checker } from "./check.js";
import { endingOfOthers, withEndingsDated, withListsAlongside } from "./consequences.js";
import { underHeading } from "./heading.js";
import { type Placed, placed } from "./place.js";
import { type Occasion, type ReadResult, type Rejection, type Statement, Unfit } from "./reading.js";

export interface Interpretation {
  readonly statements: readonly Statement[];
  readonly rejections: readonly Rejection[];
  readonly bearsOn: readonly Bearing[];
}

interface Checked {
  readonly reading: Placed;
  readonly statements: readonly Statement[];
  /** Why it has none. */
  readonly unfit?: string;
}

/** What follows any reader. It is a function of the note alone, so a reading gives the same claims whenever it arrives. */
export function interpret(result: Omit<ReadResult, "usage">, occasion: Occasion): Interpretation {
  const { slots } = occasion.passage;
  const checker = new Checker(occasion);
  const all = withoutImpossibleKin(
    result.readings.map((reading) => checked(placed(underHeading(reading, occasion.passage), slots), checker)),
  );
  const stated = withListsAlongside(withEndingsDated(all.flatMap(({ statements }) => statements)));
  const endings = all
    .filter(({ reading: { instead, slot } }) => instead && slot?.values === "many")
    .flatMap(({ statements }) => statements.slice(-1).filter(({ stance }) => stance === "holds"))
    .flatMap((value) => endingOfOthers(value, stated));

  const identity = ({ subject, predicate, object, topic, stance, validFrom }: Statement): string =>
    JSON.stringify([subject.key, predicate, object?.key, stance, topic, stance === "holds" && validFrom]);
  const nameOf = (topic: string): string => slots.named(topic)?.name ?? topic;
  const isUnclaimed = ({ sentence, slot }: Bearing): boolean =>
    !stated.some((claim) => claim.sentence === sentence && (slots.of(claim)?.name ?? claim.topic) === slot);
  return {
    statements: uniqueBy([...stated, ...endings], identity),
    rejections: [...result.rejections, ...all.flatMap(rejectionOf)],
    bearsOn: (result.bearsOn ?? []).map(({ sentence, slot }) => ({ sentence, slot: nameOf(slot) })).filter(isUnclaimed),
  };
}

function checked(reading: Placed, checker: Checker): Checked {
  try {
    return { reading, statements: checker.statementsOf(reading) };
  } catch (error) {
    if (!(error instanceof Unfit)) throw error;
    return { reading, statements: [], unfit: error.message };
  }
}

/** Which of the two ties is the misreading cannot be told, so neither is stored. */
function withoutImpossibleKin(all: readonly Checked[]): Checked[] {
  const ties = all
    .flatMap(({ statements }) => statements)
    .filter(({ predicate, stance }) => stance === "holds" && (predicate === "parent_of" || predicate === "sibling_of"));
  const pairOf = ({ subject, object }: Statement): string => JSON.stringify([subject.key, object?.key].sort());
  const isImpossible = (tie: Statement): boolean =>
    ties.includes(tie) && ties.some((other) => other.predicate !== tie.predicate && pairOf(other) === pairOf(tie));
  const unfit = "the reading makes one person both a parent and a sibling of another";
  return all.map((one) => (one.statements.some(isImpossible) ? { ...one, statements: [], unfit } : one));
}

function rejectionOf({ reading: { subject, verb, object }, unfit }: Checked): Rejection[] {
  return unfit ? [{ said: [subject, verb, object].filter(Boolean).join(" "), reason: unfit }] : [];
}
