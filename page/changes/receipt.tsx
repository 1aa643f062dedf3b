import type { VNode } from "preact";
import type { Outcome, Receipt as Stored } from "../../src/index.js";
import { Badge, Statement, type Tone } from "../parts/facts.js";
import { Problem } from "../parts/states.js";

const TONES: Partial<Record<Outcome, Tone>> = {
  accepted: "good",
  corroborated: "good",
  observed: "warn",
  conflict: "warn",
  rejected: "bad",
};

const WITHOUT_CLAIMS: Record<Stored["state"], string> = {
  read: "No fact was read in it. The note is kept, and recall can quote it.",
  pending: "The note is kept, and waits to be read.",
  failed: "The note is kept. Review lists it until it has been read.",
  duplicate: "Nothing was added.",
};

export function Receipt({ receipt }: { receipt: Stored }): VNode {
  return (
    <>
      <Problem error={receipt.error && new Error(`It could not be read. ${receipt.error.message}`)} />
      {receipt.claims.length === 0 && <p class="quiet">{WITHOUT_CLAIMS[receipt.state]}</p>}
      <ul class="receipt">
        {receipt.claims.map((claim) => (
          <li key={claim.claimId ?? claim.said}>
            {claim.outcome === "rejected" ? <span>{claim.said}</span> : <Statement said={claim} />}
            <Badge tone={TONES[claim.outcome]}>{claim.outcome.replace("_", " ")}</Badge>
            <span class="byline">{claim.reason}</span>
          </li>
        ))}
      </ul>
      {receipt.warnings?.map((warning) => (
        <p key={warning} class="hint">
          {warning}
        </p>
      ))}
    </>
  );
}
