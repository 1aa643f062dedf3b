import type { ClaimInput, Predicate } from "../../src/index.js";

/** The Wikidata relations of FactConsolidation that are one of the 24. */
const PREDICATE_OF: Record<string, Predicate> = {
  P26: "partner_of",
  P40: "parent_of",
  P69: "studies_at",
  P106: "has_role",
  P108: "works_at",
  P159: "located_in",
};

/** The others are attributes, under Wikidata's labels. */
const TOPIC_OF: Record<string, string> = {
  P6: "head of government",
  P19: "place of birth",
  P20: "place of death",
  P27: "country of citizenship",
  P30: "continent",
  P35: "head of state",
  P36: "capital",
  P37: "official language",
  P50: "author",
  P112: "founded by",
  P136: "genre",
  P140: "religion",
  P169: "chief executive officer",
  P170: "creator",
  P175: "performer",
  P176: "manufacturer",
  P178: "developer",
  P286: "head coach",
  P364: "original language",
  P407: "language of work",
  P413: "position played",
  P449: "original broadcaster",
  P488: "chairperson",
  P495: "country of origin",
  P641: "sport",
  P740: "location of formation",
  P800: "notable work",
  P937: "work location",
  P1037: "director",
  P1308: "officeholder",
  P1412: "language spoken",
};

export interface Triple {
  subject: string;
  relation: string;
  object: string;
}

export function claimOf({ subject, relation, object }: Triple): ClaimInput {
  const predicate = PREDICATE_OF[relation];
  if (predicate) return { subject, predicate, object };
  return { subject, predicate: "has_attribute", topic: TOPIC_OF[relation], object, objectKind: "entity" };
}
