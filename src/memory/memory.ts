import { type Answering, answering } from "./answering.js";
import { type Asking, asking } from "./asking.js";
import { type Auditing, auditing } from "./auditing.js";
import type { ScopeContext } from "./context.js";
import { type Correcting, correcting } from "./correcting.js";
import { type Loading, loading } from "./loading.js";
import { type LookingUp, lookingUp } from "./looking-up.js";
import { type Recalling, recalling } from "./recalling.js";
import { type Reviewing, reviewing } from "./reviewing.js";
import { type Upkeep, upkeep } from "./upkeep.js";
import { type Writing, writing } from "./writing.js";

/** One scope's memory. Nothing that it reads or writes belongs to another scope. */
export interface Memory
  extends Writing,
    Loading,
    LookingUp,
    Answering,
    Recalling,
    Asking,
    Correcting,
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
    ...answering(context),
    ...recalling(context),
    ...asking(context),
    ...correcting(context),
    ...reviewing(context),
    ...auditing(context),
    ...upkeep(context),
  });
}
