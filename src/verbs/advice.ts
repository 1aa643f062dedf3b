import { match } from "ts-pattern";
import { unique } from "../collections.js";
import type { Receipt } from "../index.js";

/** For each way in which a write's claims took no effect, what would. */
export function adviceOn({ claims }: Receipt): string[] {
  return unique(claims.map(({ outcome }) => outcome)).flatMap((outcome) =>
    match(outcome)
      .with(
        "observed",
        () =>
          "What is observed took no effect. A source of at least that rank can say it, or the wrong fact can be retracted.",
      )
      .with("historical", () => "What is historical does not hold now. If it does, store it with a later time.")
      .with("conflict", () => "A conflict is settled by a later note that gives the right value.")
      .with("no_effect", () => "An ending took no effect. To end a fact by its id, give that id as `replaces`.")
      .with("accepted", "corroborated", "rejected", () => [])
      .exhaustive(),
  );
}
