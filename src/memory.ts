import { type Asking, asking } from "./ask/ask.js";
import { type Correcting, correcting } from "./correct/correct.js";
import { type Editing, editing } from "./correct/edit.js";
import { type Browsing, browsing } from "./lookup/browse.js";
import { type Auditing, auditing } from "./lookup/changes.js";
import { type LookingUp, lookingUp } from "./lookup/look-up.js";
import { type Listing, listing } from "./lookup/notes.js";
import { type Profiling, profiling } from "./recall/profile.js";
import { type Recalling, recalling } from "./recall/recall.js";
import { type Answering, answering } from "./relations/related.js";
import { type Reviewing, reviewing } from "./review/review.js";
import type { ScopeContext } from "./scope/context.js";
import { type Upkeep, upkeep } from "./transfer/transfer.js";
import { type Loading, loading } from "./write/assert-each.js";
import { type Writing, writing } from "./write/remember.js";

/** One scope's memory. Nothing that it reads or writes belongs to another scope. */
export interface Memory
  extends Writing,
    Loading,
    LookingUp,
    Listing,
    Answering,
    Recalling,
    Profiling,
    Asking,
    Correcting,
    Editing,
    Browsing,
    Reviewing,
    Auditing,
    Upkeep {
  readonly scope: string;
}

export function memoryOf(context: ScopeContext): Memory {
  return Object.freeze({
    scope: context.scope,
    ...writing(context),
    ...loading(context),
    ...lookingUp(context),
    ...listing(context),
    ...answering(context),
    ...recalling(context),
    ...profiling(context),
    ...asking(context),
    ...correcting(context),
    ...editing(context),
    ...browsing(context),
    ...reviewing(context),
    ...auditing(context),
    ...upkeep(context),
  });
}
