import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { InputOf, ResultOf } from "../state/api.js";
import { useVerb } from "../state/load.js";
import { Await } from "./states.js";

type Paged = "overview" | "notes";

interface PagesProps<Name extends Paged> {
  verb: Name;
  input: InputOf<Name>;
  children(page: ResultOf<Name>, isFirst: boolean): ComponentChildren;
}

/** One page of a list, and a button that puts the next below it. */
export function Pages<Name extends Paged>({ verb, input, children }: PagesProps<Name>): VNode {
  const loaded = useVerb(verb, input);
  const [isContinued, setContinued] = useState(false);
  const cursor = (loaded.data as { cursor?: string } | undefined)?.cursor;
  return (
    <>
      <Await loaded={loaded}>{(page) => children(page, (input as { cursor?: string }).cursor === undefined)}</Await>
      {cursor && isContinued && (
        <Pages verb={verb} input={{ ...input, cursor }}>
          {children}
        </Pages>
      )}
      {cursor && !isContinued && !loaded.error && (
        <button type="button" class="more" onClick={() => setContinued(true)}>
          Show more
        </button>
      )}
    </>
  );
}
