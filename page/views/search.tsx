import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Found } from "../../src/index.js";
import { Avatar, Statement, Status } from "../parts/facts.js";
import { EntityLink, entityAddress, FactLink, Link } from "../parts/links.js";
import { Marked, NoteList } from "../parts/notes.js";
import { Await, Empty } from "../parts/states.js";
import { call } from "../state/api.js";
import { useLoad } from "../state/load.js";
import { useSession } from "../state/session.js";
import { idOf, nameOf, seenFrom } from "../words/facts.js";

const TYPING_MS = 150;
const LIMITS = [8, 40, 200, 1000];

export function SearchView({ text }: { text: string }): VNode {
  const { scope, version } = useSession();
  const [wider, setWider] = useState({ text, step: 0 });
  const step = wider.text === text ? wider.step : 0;
  const loaded = useLoad(
    [text, step, version],
    async (signal) => ({ text, found: await call(scope, "search", { text, limit: LIMITS[step] }, signal) }),
    TYPING_MS,
  );
  return (
    <div class="column">
      <Await loaded={loaded} label="Searching…">
        {({ text, found }) => (
          <>
            <header class="heading">
              <h1>Results for “{text}”</h1>
            </header>
            <Results text={text} {...found} />
            {found.more && step + 1 < LIMITS.length && (
              <button type="button" class="more" onClick={() => setWider({ text, step: step + 1 })}>
                Show more
              </button>
            )}
            {found.more && step + 1 === LIMITS.length && <p class="hint">There are more. Type more to narrow them.</p>}
          </>
        )}
      </Await>
    </div>
  );
}

function Results({ text, entities, values, notes, nearNames }: Found & { text: string }): VNode {
  return (
    <>
      {entities.length + values.length + notes.length === 0 && (
        <Empty icon="search" title="No name, value or note has that">
          {nearNames.length === 0 && <p>Try fewer letters.</p>}
        </Empty>
      )}
      {nearNames.length > 0 && (
        <p class="chips suggestions">
          Did you mean
          {nearNames.map((name) => (
            <EntityLink key={name} entity={{ name }} />
          ))}
        </p>
      )}
      <Group title="Names" count={entities.length}>
        <ul class="rows">
          {entities.map((entity) => (
            <li key={idOf(entity)}>
              <Link to={entityAddress(entity)} class="match">
                <Avatar {...entity} />
                <span class="name">
                  <bdi>
                    <Marked text={nameOf(entity.name)} sought={text} />
                  </bdi>
                  {entity.key && <span class="key">{entity.key}</span>}
                </span>
                <span class="byline clamp">
                  {entity.facts
                    .map((fact) => ({ ...seenFrom(entity, fact), ...fact }))
                    .map(
                      ({ slot, other, status }) =>
                        `${slot}: ${nameOf(other.name)}${status === "current" ? "" : ` (${status})`}`,
                    )
                    .join(" · ")}
                </span>
              </Link>
            </li>
          ))}
        </ul>
      </Group>
      <Group title="Values" count={values.length}>
        <ul class="rows">
          {values.map((fact) => (
            <li key={fact.id}>
              <FactLink fact={fact} class="spread">
                <Statement said={fact} /> <Status {...fact} />
              </FactLink>
            </li>
          ))}
        </ul>
      </Group>
      <Group title="Notes" count={notes.length}>
        <NoteList notes={notes} sought={text} />
      </Group>
    </>
  );
}

function Group({
  title,
  count,
  children,
}: {
  title: string;
  count: number;
  children: ComponentChildren;
}): VNode | null {
  if (count === 0) return null;
  return (
    <section class="group" aria-label={title}>
      <h2>{title}</h2>
      <div class="card">{children}</div>
    </section>
  );
}
