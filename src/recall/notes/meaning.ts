type Vector = readonly number[];

/** Talk about nothing in particular. It stands in for the notes that a small scope does not have yet. */
export const SMALL_TALK: readonly string[] = [
  "Thanks, that helps a lot.",
  "Can you make it a bit shorter?",
  "What is the tallest mountain in Africa?",
  "The meeting ran over by ten minutes.",
  "I can't decide what to cook tonight.",
  "It rained all afternoon, so we stayed in.",
  "Please fix the typo in the second paragraph.",
  "The test fails with a null pointer error.",
  "They asked for a copy of last month's report.",
  "Write a limerick about a goat.",
  "My knee has been sore since the weekend.",
  "We watched an old western and fell asleep.",
  "How do I get a wine stain out of a rug?",
  "The train was late again this morning.",
  "She said that she would call back later.",
  "Explain how vaccines work.",
  "I finally finished painting the fence.",
  "Prices have gone up everywhere this year.",
  "Translate this sentence into Spanish.",
  "The kids built a fort out of cushions.",
  "Rename that variable and add a comment.",
  "The customer seemed happy with the demo.",
  "I am thinking about what to get him for his birthday.",
  "The Roman empire split in the fourth century.",
];

/**
 * A cosine means nothing by itself: unrelated texts score 0.1 with one embedder and 0.8 with another. This measures
 * against ordinary notes, so that one threshold serves every embedder.
 */
export class Meaning {
  readonly #question: Vector;
  readonly #centre: Vector;
  readonly #particulars = new WeakMap<Vector, Vector>();
  readonly #amongNotes: (cosine: number) => number;
  readonly #amongSmallTalk: (cosine: number) => number;

  /** `sample` are vectors of the scope's own notes. */
  constructor(question: Vector, smallTalk: readonly Vector[], sample: readonly Vector[]) {
    const ordinary = [...smallTalk, ...sample].map(unit);
    this.#question = unit(question);
    this.#centre = question.map((_, index) => mean(ordinary.map((vector) => vector[index] ?? 0)));
    const cosines = ordinary.map((vector) => dot(vector, this.#question));
    this.#amongNotes = zScoreAmong(cosines);
    this.#amongSmallTalk = zScoreAmong(cosines.slice(0, smallTalk.length));
  }

  /** How much nearer to the question a text is than an ordinary note, in standard deviations. */
  nearness(vector: Vector | null): number {
    return vector ? this.#amongNotes(dot(unit(vector), this.#question)) : 0;
  }

  /** The same beside small talk alone, for a scope whose notes are all about what is asked. */
  absoluteNearness(vector: Vector | null): number {
    return vector ? this.#amongSmallTalk(dot(unit(vector), this.#question)) : 0;
  }

  /** The cosine of two texts, less what all notes have in common. */
  likeness(a: Vector | null, b: Vector | null): number {
    return a && b ? dot(this.#particular(a), this.#particular(b)) : 0;
  }

  /** A vector to search with for more on what both a text and the question are about. */
  towards(vector: Vector): number[] {
    const question = this.#particular(this.#question);
    return this.#particular(vector).map((value, index) => value + (question[index] ?? 0));
  }

  #particular(vector: Vector): Vector {
    const particular =
      this.#particulars.get(vector) ?? unit(unit(vector).map((value, index) => value - (this.#centre[index] ?? 0)));
    this.#particulars.set(vector, particular);
    return particular;
  }
}

function zScoreAmong(values: readonly number[]): (value: number) => number {
  const centre = mean(values);
  const spread = Math.sqrt(mean(values.map((value) => (value - centre) ** 2))) || 1;
  return (value) => (value - centre) / spread;
}

function dot(a: Vector, b: Vector): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
}

function unit(vector: Vector): number[] {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
