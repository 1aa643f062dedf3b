import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { uniqueBy } from "../collections.js";
import { derive } from "../derive/derive.js";
import type { Join } from "../derive/join.js";
import { nameSelf } from "../derive/self-name.js";
import { addClaims, addEpisodes, SUPPLIED, type WriteTransaction } from "../graph/index.js";
import { noteDigests } from "../graph/note-digests.js";
import type { ScopeContext } from "../scope/context.js";
import { type CallOptions, momentOf, parse } from "../scope/fields.js";
import { isoOf } from "../timeline/index.js";
import { type Assertion, assertionSchema, listOf } from "./claim-input.js";
import { logged, SELF_TIE } from "./commit.js";
import { type Draft, digestOf, noteOf } from "./notes.js";
import { type Receipt, storedClaim } from "./receipt.js";
import { writing } from "./remember.js";
import { statementOf } from "./statements.js";

export interface Loading {
  /**
   * Does what one `assert` for each claim would, and gives a receipt for each: every claim is a note of its own, to
   * repeat, edit or retract by its id. Those that are new go in as one transaction, and share its time.
   */
  assertEach(claims: readonly Assertion[], options?: CallOptions): Promise<Receipt[]>;
}

interface LoneClaim extends Draft {
  readonly supplied: readonly [z.output<typeof assertionSchema>];
}

export function loading(context: ScopeContext): Loading {
  const { assert } = writing(context);
  return {
    async assertEach(claims, { signal } = {}) {
      const drafts = parse(listOf(assertionSchema), claims, "claims").map(draftOf);
      const settled = await context.write((tx) => storeNew(tx, drafts), signal);
      const receipts: Receipt[] = [];
      for (const draft of drafts) receipts.push(settled.get(draft) ?? (await assert(draft.supplied, { signal })));
      return receipts;
    },
  };
}

function draftOf(claim: LoneClaim["supplied"][0]): LoneClaim {
  const { noteId = randomUUID(), origin, source, eventTime } = claim;
  const said = eventTime ? momentOf(eventTime) : undefined;
  return { noteId, origin, source, said, text: null, method: SUPPLIED, supplied: [claim] };
}

/** Settles the notes that are new or unchanged. An edit has no receipt here. */
async function storeNew(tx: WriteTransaction, all: readonly LoneClaim[]): Promise<Map<LoneClaim, Receipt>> {
  const drafts = uniqueBy(all, ({ noteId }) => noteId);
  const known = await noteDigests(
    tx,
    drafts.map(({ noteId }) => noteId),
  );
  const receipts = new Map<LoneClaim, Receipt>();
  const fresh = drafts.flatMap((draft) => {
    const { noteId, supplied } = draft;
    const version = known.get(noteId);
    if (version?.digest === digestOf(draft))
      receipts.set(draft, { noteId, recordedAt: isoOf(version.recordedAt), state: "duplicate", claims: [] });
    if (version) return [];
    const [episode] = noteOf(tx, draft);
    return [{ draft, episode, claim: logged(tx, statementOf(supplied[0], episode, tx.settings), episode, SUPPLIED) }];
  });
  if (fresh.length === 0) return receipts;

  const added = fresh.map(({ claim }) => claim);
  await addEpisodes(
    tx,
    fresh.map(({ episode }) => episode),
  );
  await addClaims(tx, added);
  const aliases: Join[] = [];
  for (const claim of added) aliases.push(...(await nameSelf(tx, claim.noteId, [claim])));
  const { verdicts } = await derive(tx, { added, aliases, fromNewNotes: true });
  for (const { draft, claim } of fresh) {
    const [named] = tx.naming().apply([claim]);
    const claims = [storedClaim(named ?? claim, verdicts.get(claim.id) ?? SELF_TIE)];
    receipts.set(draft, { noteId: draft.noteId, recordedAt: isoOf(tx.now), state: "read", claims });
  }
  return receipts;
}
