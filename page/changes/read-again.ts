import { call, RequestError } from "../state/api.js";
import type { Session } from "../state/session.js";
import { counted } from "../words/facts.js";
import type { Done } from "./change.js";

export async function readAgain({ scope }: Session, noteId: string): Promise<Done> {
  const { state, error, claims } = await call(scope, "retry", { noteId });
  if (state === "failed") throw new RequestError(`It still cannot be read. ${error?.message ?? ""}`);
  const stored = claims.filter(({ outcome }) => outcome !== "rejected");
  return { message: state === "read" ? `Read the note: ${counted(stored.length, "claim")}.` : "It is being read." };
}
