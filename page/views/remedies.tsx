import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Edit, Fact, ReviewItem } from "../../src/index.js";
import { type Done, DoneContext, editChange, sourceAgainst, target } from "../changes/change.js";
import {
  CorrectDialog,
  EditDialog,
  EndDialog,
  RetractClaimDialog,
  RetractDialog,
  RetractNoteDialog,
} from "../changes/facts.js";
import { JoinDialog } from "../changes/names.js";
import { readAgain } from "../changes/read-again.js";
import { Opens } from "../parts/dialog.js";
import { Problem } from "../parts/states.js";
import { useTask } from "../state/load.js";
import { useSession } from "../state/session.js";
import { canEnd, nameOf, slotOf, withKey, withOwnKey } from "../words/facts.js";

/** The ways to settle an item. Those that change no value act at once, and the others show a preview. */
export function Remedies({ item }: { item: ReviewItem }): VNode | null {
  const [session, onDone, task] = [useSession(), useContext(DoneContext), useTask()];
  if (!session.access.write) return null;
  const { facts, alias, noteId = "", claimId = "", name = "", candidates = [] } = item;

  const atOnce = (label: string, work: () => Promise<Done>): VNode => (
    <button type="button" aria-disabled={task.isRunning} onClick={() => task.run(async () => onDone(await work()))}>
      {label}
    </button>
  );
  const edit = (label: string, given: Edit, done: string): VNode =>
    atOnce(label, editChange(session, given, done).commit);
  const keeping = (fact: Fact, rivals: Fact[] = []): Edit => ({
    action: "keep",
    ...target(fact),
    source: sourceAgainst(session, rivals),
  });
  const kept = ({ object }: Fact): string => `Kept ${nameOf(object)}.`;

  function buttons(): ComponentChildren {
    switch (item.kind) {
      case "doubted":
      case "unconfirmed":
      case "neighbour_superseded":
      case "low_confidence":
        return facts.map((fact) => (
          <>
            {edit("Keep", keeping(fact), kept(fact))}
            <Opens label="Correct…">
              <CorrectDialog fact={fact} hasChanged={item.kind !== "low_confidence"} />
            </Opens>
            {canEnd(fact) && (
              <Opens label="End…">
                <EndDialog fact={fact} />
              </Opens>
            )}
            <Opens label="Retract…">
              <RetractDialog fact={fact} />
            </Opens>
          </>
        ));
      case "conflict":
        return facts.map((fact) => {
          const word = facts.every(({ object }) => object === fact.object) ? `${fact.subject} ${slotOf(fact)} ` : "";
          return (
            <Opens key={fact.id} label={`Keep ${word}${nameOf(fact.object)}…`}>
              <EditDialog title="Settle a conflict" verb="Keep" edit={keeping(fact, facts)} done={kept(fact)}>
                This value holds from now on, and its rivals end.
              </EditDialog>
            </Opens>
          );
        });
      case "challenger": {
        const accept: Edit = { action: "accept", claimId, source: sourceAgainst(session, facts) };
        return (
          <>
            {facts.map((fact) => edit(`Keep ${nameOf(fact.object)}`, keeping(fact), kept(fact)))}
            <Opens label="Accept the claim…">
              <EditDialog title="Accept a claim" verb="Accept" edit={accept} done="Accepted the claim.">
                The claim is stated again, at a rank that counts.
              </EditDialog>
            </Opens>
            <Opens label="Retract the claim…">
              <RetractClaimDialog claimId={claimId} />
            </Opens>
          </>
        );
      }
      case "duplicate_entity":
      case "duplicate_topic": {
        const { from = "", to = "", kind } = alias ?? {};
        return (
          <>
            <Opens label="Join…">
              <JoinDialog from={{ name: from }} to={{ name: to }} kind={kind} />
            </Opens>
            {edit("Not the same", { action: "dismiss", from, to: [to], kind }, "Kept them apart.")}
          </>
        );
      }
      case "ambiguous_name":
        return (
          <>
            {candidates.map(withOwnKey).map((candidate) => (
              <Opens key={withKey(candidate)} label={`${withKey(candidate)}…`}>
                <JoinDialog from={{ name }} to={candidate} />
              </Opens>
            ))}
            {edit("None of them", { action: "dismiss", from: name, to: candidates }, "Kept them apart.")}
          </>
        );
      case "impossible_kin":
        return facts.map((fact) => (
          <Opens key={fact.id} label={`Retract “${nameOf(fact.subject)} ${slotOf(fact)} ${nameOf(fact.object)}”…`}>
            <RetractDialog fact={fact} />
          </Opens>
        ));
      case "failed_note":
        return (
          <>
            {atOnce("Read again", () => readAgain(session, noteId))}
            <Opens label="Retract…">
              <RetractNoteDialog noteId={noteId} />
            </Opens>
          </>
        );
    }
  }
  return (
    <>
      <div class="actions">{buttons()}</div>
      <Problem error={task.error} />
    </>
  );
}
