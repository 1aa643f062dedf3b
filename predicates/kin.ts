export type Gender = "female" | "male";
export type KinStep =
  "parent" | "child" | "sibling" | "partner" | "stepparent" | "stepchild" | "stepsibling" | "godparent" | "godchild";

export interface KinSpec {
  /** The ways to walk from a person to this relative. */
  readonly paths: readonly (readonly KinStep[])[];
  /** In each list, the first word is the one that factline writes. */
  readonly neutral: readonly [string, ...string[]];
  readonly female: readonly string[];
  readonly male: readonly string[];
}

export const KIN = {
  parent: {
    paths: [["parent"]],
    neutral: ["parent"],
    female: ["mother", "mum", "mom", "mummy", "mommy", "mam", "mama"],
    male: ["father", "dad", "daddy", "papa"],
  },
  child: { paths: [["child"]], neutral: ["child", "children", "kid", "baby"], female: ["daughter"], male: ["son"] },
  sibling: { paths: [["sibling"]], neutral: ["sibling", "twin"], female: ["sister", "sis"], male: ["brother", "bro"] },
  partner: {
    paths: [["partner"]],
    neutral: ["partner", "spouse"],
    female: ["wife", "wives", "girlfriend", "fiancée", "fiancee"],
    male: ["husband", "hubby", "boyfriend", "fiancé", "fiance"],
  },
  grandparent: {
    paths: [["parent", "parent"]],
    neutral: ["grandparent"],
    female: ["grandmother", "grandma", "granny", "gran", "nan", "nana"],
    male: ["grandfather", "grandpa", "grandad", "granddad"],
  },
  grandchild: {
    paths: [["child", "child"]],
    neutral: ["grandchild", "grandchildren", "grandkid"],
    female: ["granddaughter"],
    male: ["grandson"],
  },
  auntOrUncle: {
    paths: [
      ["parent", "sibling"],
      ["parent", "sibling", "partner"],
    ],
    neutral: ["aunt or uncle"],
    female: ["aunt", "auntie", "aunty"],
    male: ["uncle"],
  },
  nieceOrNephew: {
    paths: [
      ["sibling", "child"],
      ["partner", "sibling", "child"],
    ],
    neutral: ["niece or nephew"],
    female: ["niece"],
    male: ["nephew"],
  },
  cousin: { paths: [["parent", "sibling", "child"]], neutral: ["cousin"], female: [], male: [] },
  parentInLaw: {
    paths: [["partner", "parent"]],
    neutral: ["parent-in-law"],
    female: ["mother-in-law"],
    male: ["father-in-law"],
  },
  childInLaw: {
    paths: [["child", "partner"]],
    neutral: ["child-in-law"],
    female: ["daughter-in-law"],
    male: ["son-in-law"],
  },
  siblingInLaw: {
    paths: [
      ["partner", "sibling"],
      ["sibling", "partner"],
    ],
    neutral: ["sibling-in-law"],
    female: ["sister-in-law"],
    male: ["brother-in-law"],
  },
  greatGrandparent: {
    paths: [["parent", "parent", "parent"]],
    neutral: ["great-grandparent"],
    female: ["great-grandmother", "great-grandma"],
    male: ["great-grandfather", "great-grandpa"],
  },
  greatGrandchild: {
    paths: [["child", "child", "child"]],
    neutral: ["great-grandchild", "great-grandchildren"],
    female: ["great-granddaughter"],
    male: ["great-grandson"],
  },
  greatAuntOrUncle: {
    paths: [["parent", "parent", "sibling"]],
    neutral: ["great-aunt or great-uncle"],
    female: ["great-aunt"],
    male: ["great-uncle"],
  },
  greatNieceOrNephew: {
    paths: [["sibling", "child", "child"]],
    neutral: ["great-niece or great-nephew"],
    female: ["great-niece"],
    male: ["great-nephew"],
  },
  stepparent: {
    paths: [["stepparent"]],
    neutral: ["stepparent"],
    female: ["stepmother", "stepmum", "stepmom"],
    male: ["stepfather", "stepdad"],
  },
  stepchild: {
    paths: [["stepchild"]],
    neutral: ["stepchild", "stepchildren"],
    female: ["stepdaughter"],
    male: ["stepson"],
  },
  stepsibling: { paths: [["stepsibling"]], neutral: ["stepsibling"], female: ["stepsister"], male: ["stepbrother"] },
  godparent: { paths: [["godparent"]], neutral: ["godparent"], female: ["godmother"], male: ["godfather"] },
  godchild: { paths: [["godchild"]], neutral: ["godchild", "godchildren"], female: ["goddaughter"], male: ["godson"] },
} as const satisfies Record<string, KinSpec>;

export type Kin = keyof typeof KIN;
