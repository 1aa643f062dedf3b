import type { VNode } from "preact";
import { uniqueBy } from "../../src/collections.js";
import type { Fact, Overview, Profile } from "../../src/index.js";
import { Avatar, Badge } from "../parts/facts.js";
import { EntityLink, entityAddress, FactLink, Link } from "../parts/links.js";
import { Pages } from "../parts/pages.js";
import { Await, Empty } from "../parts/states.js";
import { TimeFields } from "../parts/time-fields.js";
import { useAddress } from "../state/address.js";
import { useVerb } from "../state/load.js";
import { idOf, type Named, nameOf, objectOf, slotOf, subjectOf, withKey } from "../words/facts.js";
import { dayOf, timesOf } from "../words/time.js";

export function NowView(): VNode {
  const { asOf, knownAt } = useAddress();
  const isNow = !asOf && !knownAt;
  return (
    <>
      <header class="heading">
        <div>
          <h1>{isNow ? "What holds now" : "What held"}</h1>
          <p class="quiet">
            {isNow ? "Open a value to see where it came from, or a name for its history." : timesOf({ asOf, knownAt })}
          </p>
        </div>
        <TimeFields />
      </header>
      {isNow && <ProfileCard />}
      <Pages key={`${asOf} ${knownAt}`} verb="overview" input={{ asOf, knownAt }}>
        {({ subjects }, isFirst) =>
          isFirst && subjects.length === 0 ? (
            <Empty icon="now" title={isNow ? "Nothing holds yet" : "Nothing held then"}>
              <p>Facts appear here as notes are read.</p>
            </Empty>
          ) : (
            <div class="subjects">
              {subjects.map((subject) => (
                <SubjectCard key={idOf(subject)} subject={subject} />
              ))}
            </div>
          )
        }
      </Pages>
    </>
  );
}

function onlySubjectOf(facts: readonly Fact[]): Named | undefined {
  const [subject, other] = uniqueBy(facts.map(subjectOf), idOf);
  return other ? undefined : subject;
}

function ProfileCard(): VNode {
  const loaded = useVerb("profile", {});
  const subject = onlySubjectOf(loaded.data?.facts ?? []);
  return (
    <section class="profile" aria-label="Profile">
      <header>
        <h2>Profile</h2>
        {subject && <EntityLink entity={subject} />}
        <p class="quiet">
          {loaded.data?.facts.length === 0
            ? "Empty. Pin a fact, and the agent gets it with every prompt."
            : "The agent gets this with every prompt."}
        </p>
      </header>
      {loaded.data?.facts.length !== 0 && <Await loaded={loaded}>{(profile) => <ProfileFacts {...profile} />}</Await>}
    </section>
  );
}

function ProfileFacts({ facts }: Profile): VNode {
  const isOfOne = onlySubjectOf(facts) !== undefined;
  return (
    <ul>
      {facts.map((fact) => (
        <li key={fact.id}>
          <FactLink fact={fact}>
            <span class="byline slot">{isOfOne ? slotOf(fact) : `${withKey(subjectOf(fact))} · ${slotOf(fact)}`}</span>
            <bdi class="value clamp">{nameOf(fact.object)}</bdi>
            {fact.standing === "planned" && <Badge tone="plan">from {dayOf(fact.validFrom)}</Badge>}
            {fact.doubt && <Badge tone="warn">may have changed</Badge>}
            {fact.conflict && <Badge tone="warn">in conflict</Badge>}
          </FactLink>
        </li>
      ))}
    </ul>
  );
}

function SubjectCard({ subject }: { subject: Overview["subjects"][number] }): VNode {
  const facts = subject.facts.toSorted((a, b) => slotOf(a).localeCompare(slotOf(b)));
  const startsSlot = (fact: Fact, index: number): boolean => {
    const before = facts[index - 1];
    return !before || slotOf(before) !== slotOf(fact);
  };
  return (
    <article class="card subject">
      <h2>
        <Avatar {...subject} />
        <EntityLink entity={subject} />
      </h2>
      <ul>
        {facts.map((fact, index) => (
          <li key={fact.id}>
            <FactLink fact={fact}>
              <span class={startsSlot(fact, index) ? "slot" : "slot repeated"}>{slotOf(fact)}</span>{" "}
              <span class="value clamp">
                {fact.conflict && (
                  <span class="flag" role="img" aria-label="In conflict">
                    !
                  </span>
                )}
                <bdi>{withKey(objectOf(fact))}</bdi>
              </span>
            </FactLink>
          </li>
        ))}
      </ul>
      {subject.more && (
        <Link to={entityAddress(subject)} class="further">
          See all
        </Link>
      )}
    </article>
  );
}
