import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "./parts/states.js";
import { token } from "./state/api.js";

const REFUSED = new Error("That token was refused.");

export function SignIn({ onGiven }: { onGiven(): void }): VNode {
  const [given, setGiven] = useState("");
  const [isRefused, setRefused] = useState(token.get() !== null);
  const submit = (event: Event): void => {
    event.preventDefault();
    // Anything else cannot go into a header.
    if (!/^[\w.~+/-]+=*$/.test(given.trim())) return void setRefused(true);
    token.set(given.trim());
    onGiven();
  };
  return (
    <main class="gate">
      <form class="card" onSubmit={submit}>
        <h1 class="brand">
          <img src="assets/icon.svg" alt="" /> factline
        </h1>
        <label>
          Token
          <input
            type="password"
            required
            autocomplete="off"
            ref={(input) => input?.focus()}
            value={given}
            onInput={(event) => setGiven(event.currentTarget.value)}
          />
        </label>
        <p class="hint">This server needs a token. It is kept for this tab alone.</p>
        <Problem error={isRefused ? REFUSED : undefined} />
        <button type="submit" class="primary">
          Open
        </button>
      </form>
    </main>
  );
}
