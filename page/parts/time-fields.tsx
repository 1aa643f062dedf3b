import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { adjust, useAddress } from "../state/address.js";
import { isoOf } from "../words/time.js";

/** A day stands for its last moment, so that it includes all that happened on it. */
export function TimeFields(): VNode {
  const address = useAddress();
  const [isOpen, setOpen] = useState(false);
  if (!isOpen && !address.asOf && !address.knownAt)
    return (
      <button type="button" class="subtle" onClick={() => setOpen(true)}>
        Another time…
      </button>
    );

  const field = (time: "asOf" | "knownAt", label: string): VNode => (
    <label>
      {label}
      <input
        type="date"
        max="9999-12-31"
        value={address[time] ? isoOf(address[time]).slice(0, 10) : ""}
        onChange={({ currentTarget: { value } }) => adjust({ [time]: value ? `${value}T23:59:59.999Z` : undefined })}
      />
    </label>
  );
  const reset = (): void => {
    adjust({ asOf: undefined, knownAt: undefined });
    setOpen(false);
  };
  return (
    <div class="time-fields">
      {field("asOf", "As of")}
      {field("knownAt", "Known at")}
      <button type="button" class="subtle" onClick={reset}>
        Back to now
      </button>
    </div>
  );
}
