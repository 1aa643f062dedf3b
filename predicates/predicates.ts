export const ENTITY_KINDS = ["Person", "Organization", "Place", "Project", "Event"] as const;
export type EntityKind = (typeof ENTITY_KINDS)[number];

export interface PredicateSpec {
  readonly from: EntityKind | "any";
  readonly to: EntityKind | "entity" | "value" | "date" | "value or entity";
  /** How many values hold at one time. */
  readonly values: "one" | "many" | "one per topic";
  /** Shown to the open reader, and in the docs. */
  readonly meaning: string;
  readonly symmetric?: true;
  readonly timeless?: true;
  /** With no end given, it lasts one `precision` and not for ever. */
  readonly brief?: true;
  readonly opposite?: string;
  readonly defaultTopic?: string;
  readonly manyWithoutTopic?: true;
}

const SPECS = {
  sibling_of: {
    from: "Person",
    to: "Person",
    values: "many",
    symmetric: true,
    timeless: true,
    meaning: "brother or sister",
  },
  parent_of: { from: "Person", to: "Person", values: "many", timeless: true, meaning: "mother or father of" },
  partner_of: { from: "Person", to: "Person", values: "one", symmetric: true, meaning: "spouse or romantic partner" },
  friend_of: { from: "Person", to: "Person", values: "many", symmetric: true, meaning: "friends" },
  born_on: { from: "any", to: "date", values: "one", timeless: true, meaning: "date of birth or birthday" },
  located_in: { from: "any", to: "Place", values: "one", meaning: "lives, is based or is kept" },
  works_at: { from: "Person", to: "Organization", values: "one", meaning: "employer" },
  has_role: { from: "Person", to: "value", values: "one", meaning: "job title or office" },
  reports_to: { from: "Person", to: "Person", values: "one", meaning: "is managed by" },
  studies_at: { from: "Person", to: "Organization", values: "one", meaning: "school or university" },
  member_of: { from: "any", to: "Organization", values: "many", meaning: "team, club or parent organisation" },
  works_on: { from: "any", to: "Project", values: "many", meaning: "project or product" },
  travels_to: { from: "Person", to: "Place", values: "many", brief: true, meaning: "a trip, taken or planned" },
  scheduled_for: { from: "Event", to: "date", values: "one", meaning: "date of an event or deadline" },
  likes: { from: "any", to: "entity", values: "many", opposite: "dislikes", meaning: "a lasting taste" },
  dislikes: { from: "any", to: "entity", values: "many", opposite: "likes", meaning: "a lasting distaste" },
  prefers: {
    from: "any",
    to: "value",
    values: "one per topic",
    meaning: "a preference: contact channel, favourite colour",
  },
  owns: { from: "any", to: "entity", values: "many", meaning: "things, pets, services" },
  uses: {
    from: "any",
    to: "entity",
    values: "one per topic",
    manyWithoutTopic: true,
    meaning: "a tool or vendor: database, cloud provider, bank",
  },
  depends_on: { from: "any", to: "entity", values: "many", meaning: "needs another system or task" },
  decided: { from: "any", to: "value", values: "one per topic", meaning: "a policy or choice that is not a tool" },
  subscribes_to: { from: "any", to: "value", values: "one per topic", defaultTopic: "plan", meaning: "plan or tier" },
  has_contact: {
    from: "any",
    to: "Person",
    values: "one per topic",
    defaultTopic: "main",
    meaning: "the person to go to: billing, on call",
  },
  has_attribute: {
    from: "any",
    to: "value or entity",
    values: "one per topic",
    meaning: "every other named value: a count, amount, status, gender",
  },
} as const satisfies Record<string, PredicateSpec>;

export type Predicate = keyof typeof SPECS;

export const PREDICATES: Readonly<Record<Predicate, PredicateSpec & { readonly opposite?: Predicate }>> = SPECS;
export const PREDICATE_NAMES = Object.keys(SPECS) as [Predicate, ...Predicate[]];
