/** Each fact as `Marrow 2025-03-01..2025-09-01`. */
export const periodsOf = ({ facts }) =>
  facts.map(({ object, validFrom, validTo }) => `${object} ${validFrom.slice(0, 10)}..${validTo?.slice(0, 10) ?? ""}`);

export const outcomesOf = ({ claims }) => claims.map(({ outcome }) => outcome);

export const range = (length: number) => Array.from({ length }, (_, index) => index);

/** `Promise.withResolvers`, which Node 20 lacks. */
export function resolvers() {
  let resolve: (value?: unknown) => void;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
