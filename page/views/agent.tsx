import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Recall } from "../../src/index.js";
import { Await } from "../parts/states.js";
import { TimeFields } from "../parts/time-fields.js";
import { go, here, useAddress } from "../state/address.js";
import { useVerb } from "../state/load.js";
import { counted } from "../words/facts.js";
import { timesOf } from "../words/time.js";
import { AnswerCard, type Question } from "./answer.js";
import { Explanation } from "./explanation.js";

export function AgentView(): VNode {
  const { prompt, speaker, ask, asOf, knownAt } = useAddress();
  // What fades must not be kept alive by a person's looking at it.
  const question = { question: prompt ?? "", speaker, asOf, knownAt, countUse: false };
  return (
    <div class="column">
      <header class="heading">
        <div>
          <h1>What would the agent see?</h1>
          <p class="quiet">The context that recall gives for a prompt, and why.</p>
        </div>
        <TimeFields />
      </header>
      <PromptForm key={`${prompt} ${speaker}`} prompt={prompt} speaker={speaker} />
      {/* The key drops the results for one prompt or time as soon as there is another. */}
      <div key={JSON.stringify(question)} class="loaded">
        {prompt && ask && <AnswerCard question={question} />}
        {prompt && <Context question={question} />}
      </div>
    </div>
  );
}

function PromptForm({ prompt = "", speaker = "" }: { prompt?: string; speaker?: string }): VNode {
  const [draft, setDraft] = useState({ prompt, speaker });
  const send = (ask?: string): void =>
    go(here({ prompt: draft.prompt.trim(), speaker: draft.speaker.trim() || undefined, ask }));
  const submit = (event: Event): void => {
    event.preventDefault();
    send();
  };
  return (
    <form class="card prompt" onSubmit={submit}>
      <textarea
        aria-label="Prompt"
        rows={2}
        dir="auto"
        placeholder="Book me dinner for Saturday"
        value={draft.prompt}
        onInput={(event) => setDraft({ ...draft, prompt: event.currentTarget.value })}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
      />
      <input
        aria-label="Speaker"
        placeholder="Speaker: who “I” is"
        value={draft.speaker}
        onInput={(event) => setDraft({ ...draft, speaker: event.currentTarget.value })}
      />
      <button type="button" onClick={() => send("1")}>
        Answer it
      </button>
      <button type="submit" class="primary">
        Show the context
      </button>
    </form>
  );
}

function Context({ question }: { question: Question }): VNode {
  return (
    <Await loaded={useVerb("recall", { ...question, explain: true })} label="Recalling…">
      {(recall) => (
        <>
          <section class="group" aria-label="Context">
            <h2>
              Context <span class="byline">{[timesOf(question), ...tallyOf(recall)].join(" · ")}</span>
            </h2>
            <pre class="card context">
              {recall.context || "Nothing. The agent would get no context for this prompt."}
            </pre>
            {recall.warnings?.map((warning) => (
              <p key={warning} class="hint">
                {warning}
              </p>
            ))}
          </section>
          {recall.explain && <Explanation {...recall.explain} />}
        </>
      )}
    </Await>
  );
}

function tallyOf({ facts, episodes, withheld }: Recall): string[] {
  const left = withheld > 0 ? [`${counted(withheld, "outdated sentence")} withheld`] : [];
  return [counted(facts.length, "fact"), counted(episodes.length, "note"), ...left];
}
