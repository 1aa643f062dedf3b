import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EntityRef } from "../../src/index.js";
import { call } from "../state/api.js";
import { useLoad } from "../state/load.js";
import { useSession } from "../state/session.js";
import { idOf, type Named, refOf, withKey } from "../words/facts.js";

const SUGGESTED = 5;
const TYPING_MS = 200;

export interface NameValue {
  text: string;
  /** Missing while the field is empty. */
  ref?: EntityRef;
}

export const useName = () => useState<NameValue>({ text: "" });

interface Props {
  label: string;
  value: NameValue;
  onChange(value: NameValue): void;
  suggests: boolean;
  except?: Named;
}

/** A text field that offers the names in the memory. Choosing one is how a namesake is told from another. */
export function NameField({ label, value, onChange, suggests, except }: Props): VNode {
  const { scope } = useSession();
  const text = suggests ? value.text.trim() : "";
  const { data: found = [] } = useLoad(
    text,
    async (signal) => (text ? (await call(scope, "search", { text, limit: SUGGESTED }, signal)).entities : []),
    TYPING_MS,
  );
  const offered = found.filter((entity) => !except || idOf(entity) !== idOf(except));
  return (
    <div class="field">
      <label>
        {label}
        <input
          required
          autocomplete="off"
          maxLength={500}
          value={value.text}
          onInput={({ currentTarget: { value: text } }) => onChange({ text, ref: text.trim() || undefined })}
        />
      </label>
      {offered.length > 0 && (
        <div class="chips">
          {offered.map((entity) => (
            <button
              type="button"
              class="chip"
              key={idOf(entity)}
              aria-pressed={JSON.stringify(refOf(entity)) === JSON.stringify(value.ref)}
              onClick={() => onChange({ text: entity.name, ref: refOf(entity) })}
            >
              {withKey(entity)}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
